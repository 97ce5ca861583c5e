package examples;

import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.io.Input;
import dev.arrayfuse.io.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/// Streams a Parquet file or folder of any size through a filter and a projection, on all cores.
/// The input needs a column `id`, and an array of numbers `readings`.
public final class ParquetStreamExample {
  private static final long MEMORY_LIMIT = 512L << 20;

  private ParquetStreamExample() {}

  public static void main(String[] arguments) throws IOException {
    if (arguments.length != 2) {
      throw new IllegalArgumentException("Name an input and an output.");
    }
    run(Path.of(arguments[0]), Path.of(arguments[1]));
  }

  public static void run(Path from, Path to) throws IOException {
    List<String> select =
        List.of("id", "filter(readings, x -> x > 100) AS spikes", "array_max(readings) AS peak");
    Options options = Options.defaults().withFilter("exists(readings, x -> x > 100)");

    try (BufferAllocator allocator = new RootAllocator(MEMORY_LIMIT);
        Input input = Input.open(List.of(from), allocator);
        // The file's other columns are never read.
        ArrowReader rows = input.read(List.of("id", "readings"));
        Projector projector =
            Projector.compile(rows.getVectorSchemaRoot().getSchema(), rows, select, options);
        ArrowReader results = projector.stream(rows, allocator);
        Output output = Output.to(to).open(projector.outputSchema(), results)) {
      while (results.loadNextBatch()) {
        output.write(results.getVectorSchemaRoot(), results);
      }
      // Only now does the file appear. An exception leaves an old one as it was.
      output.commit();
    }
  }
}
