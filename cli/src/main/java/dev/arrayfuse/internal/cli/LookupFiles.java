package dev.arrayfuse.internal.cli;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Lookup;
import dev.arrayfuse.Options;
import dev.arrayfuse.io.Input;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;

/// The tables that the `--lookup` flags name, in memory until this is closed.
final class LookupFiles implements AutoCloseable {
  private final Map<String, Lookup> tables = new LinkedHashMap<>();
  private final List<Path> files = new ArrayList<>();

  private LookupFiles() {}

  /// @param flags each `NAME=FILE`
  /// @param zone of the timestamps in the names of partition folders
  static LookupFiles read(
      List<String> flags, InputFlags inputFlags, ZoneId zone, BufferAllocator allocator)
      throws IOException {
    LookupFiles lookups = new LookupFiles();
    try {
      for (Map.Entry<String, Path> table : parse(flags).entrySet()) {
        Path path = table.getValue();
        lookups.add(
            table.getKey(), path, inputFlags.configure(Input.from(List.of(path)), zone), allocator);
      }
      return lookups;
    } catch (IOException | RuntimeException | Error e) {
      lookups.close();
      throw e;
    }
  }

  private static Map<String, Path> parse(List<String> flags) {
    Map<String, Path> paths = new LinkedHashMap<>();
    for (String flag : flags) {
      int equals = flag.indexOf('=');
      String name = flag.substring(0, Math.max(equals, 0)).strip();
      String file = flag.substring(equals + 1);
      if (name.isEmpty() || file.isEmpty()) {
        throw Failure.usage("--lookup takes NAME=FILE, not '" + flag + "'.");
      }
      if (Console.isStandard(Path.of(file))) {
        throw Failure.usage("--lookup cannot read standard input.");
      }
      if (paths.put(name, Path.of(file)) != null) {
        throw Failure.usage("--lookup gives " + name + " twice.");
      }
    }
    return paths;
  }

  private void add(String name, Path path, Input.Builder source, BufferAllocator allocator)
      throws IOException {
    try (Input input = source.open(allocator)) {
      tables.put(name, Lookup.read(input.read(), allocator));
      files.addAll(input.files());
    } catch (ArrayFuseException e) {

      throw Failure.failedRun(e.condition(), "In " + path + ": " + Failure.detail(e));
    }
  }

  /// Those that were read, folders' files included.
  List<Path> files() {
    return files;
  }

  Options addTo(Options options) {
    Options all = options;
    for (Map.Entry<String, Lookup> table : tables.entrySet()) {
      all = all.withLookup(table.getKey(), table.getValue());
    }
    return all;
  }

  @Override
  public void close() {
    tables.values().forEach(Lookup::close);
  }
}
