package dev.arrayfuse.internal.cli;

import dev.arrayfuse.internal.columnar.memory.PooledAllocator;
import dev.arrayfuse.internal.runtime.place.Devices;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;

/// The process's entry. The jar's manifest grants the access that it and Arrow need.
public final class Main {
  private static final String LOG_FORMAT = "java.util.logging.SimpleFormatter.format";

  private Main() {}

  public static void main(String[] arguments) throws IOException {
    PrintStream err =
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
    System.setErr(err);
    // Standard output may carry binary data, which a library's stray line would corrupt.
    System.setOut(err);
    System.getProperties().putIfAbsent(LOG_FORMAT, "%4$s: %5$s%n");
    CompletableFuture<BufferAllocator> allocator =
        CompletableFuture.supplyAsync(Main::prepare, Thread.ofPlatform().daemon()::start);
    System.exit(
        Boolean.getBoolean(Rehearsal.PROPERTY)
            ? Rehearsal.run(err, allocator::join)
            : CommandRunner.run(Console.ofProcess(err), allocator::join, arguments));
  }

  /// The slow parts of starting, done while the arguments are parsed. The allocator is never
  /// closed: the process ends, and a leak must not turn a finished run into a failure.
  private static BufferAllocator prepare() {
    // An ahead-of-time cache cannot hold the classes of a module that is loaded so.
    if (!Boolean.getBoolean(Rehearsal.PROPERTY)) {
      loadVectorModule();
    }
    // The first schema sets up Jackson.
    var _ = new Schema(List.of());
    return new PooledAllocator(Long.MAX_VALUE, Devices::readersPool);
  }

  /// `--add-modules` would do the same, but prints a warning that no flag silences.
  private static void loadVectorModule() {
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, "jdk.incubator.vector");
    } catch (ReflectiveOperationException _) {
      // The CPU back end works without it, and says which flag to add.
    }
  }
}
