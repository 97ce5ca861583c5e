package dev.arrayfuse.internal.io.input;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.CorruptException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/// The log in which a Spark streaming query commits the files that it writes to a folder.
///
/// Batch `N` is the file `N`, or `N.compact` if it also repeats all that came before. Each has a
/// line with the version, and then a JSON object for each file.
final class SinkLog {
  static final String FOLDER = "_spark_metadata";

  private SinkLog() {}

  /// The committed files, as paths under `table`.
  static Set<Path> committed(Path table) throws IOException {
    Set<Path> files = new LinkedHashSet<>();
    ObjectMapper json = new ObjectMapper();
    for (Path batch : currentBatches(table.resolve(FOLDER))) {
      try {
        apply(Files.readAllLines(batch), json, table, files);
      } catch (JsonProcessingException e) {
        throw Condition.readFailure(batch.toString(), new CorruptException("it is not JSON", e));
      } catch (IOException | RuntimeException e) {
        throw Condition.readFailure(batch.toString(), e);
      }
    }
    return files;
  }

  /// The last compact batch and those after it.
  private static List<Path> currentBatches(Path log) throws IOException {
    TreeMap<Long, Path> batches = new TreeMap<>();
    try (Stream<Path> listed = Files.list(log)) {
      for (Path file : listed.sorted().toList()) {
        String name = String.valueOf(file.getFileName());
        if (name.matches("\\d{1,18}(\\.compact)?")) {
          batches.put(Long.valueOf(name.replace(".compact", "")), file);
        }
      }
    }
    List<Path> current = new ArrayList<>();
    for (long id = batches.isEmpty() ? -1 : batches.lastKey(); id >= 0; id--) {
      Path batch = batches.get(id);
      if (batch == null) {
        throw new IOException("its log " + log + " lacks batch " + id);
      }
      current.add(batch);
      if (batch.toString().endsWith(".compact")) {
        break;
      }
    }
    return current.reversed();
  }

  private static void apply(List<String> lines, ObjectMapper json, Path table, Set<Path> files)
      throws IOException {
    if (lines.isEmpty() || !lines.getFirst().equals("v1")) {
      throw new IOException("it does not start with the version v1");
    }
    for (String line : lines.subList(1, lines.size())) {
      if (!line.isBlank()) {
        JsonNode entry = json.readTree(line);
        Path file = locate(URI.create(entry.required("path").asText()).getPath(), table);
        if (entry.path("action").asText().equals("delete")) {
          files.remove(file);
        } else {
          files.add(file);
        }
      }
    }
  }

  /// The log says where a file was written, and the table may have been moved since. Only partition
  /// folders lie between the two, but the table's own path may have ended in some too.
  private static Path locate(String written, Path table) {
    List<String> names = List.of(written.split("/", -1));
    int first = names.size() - 1;
    while (first > 0 && Partitions.isFolderName(names.get(first - 1))) {
      first--;
    }
    List<Path> places = new ArrayList<>();
    for (int i = first; i < names.size(); i++) {
      places.add(table.resolve(String.join("/", names.subList(i, names.size()))));
    }
    return places.stream().filter(Files::exists).findFirst().orElse(places.getFirst());
  }
}
