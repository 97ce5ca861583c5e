package dev.arrayfuse.internal.cli;

import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.io.Format;
import dev.arrayfuse.io.Output;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.pojo.Schema;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "demo", description = "Run a fused projection on generated data, and time it.")
final class DemoVerb implements Verb {
  private static final int ROWS = 50_000;
  private static final int SHOWN_ROWS = 5;
  private static final int LONGEST_ARRAY = 120;
  private static final double TIMED_SECONDS = 2;
  private static final String COLUMNS = "id INT, bias INT, a ARRAY<INT>";
  private static final List<String> SELECT =
      List.of(
          "*",
          "transform(a, x -> x + bias) AS shifted",
          "filter(a, x -> x > 50) AS high",
          "exists(a, x -> x < 20) AS has_low",
          "aggregate(a, 0L, (s, x) -> s + x) AS total");

  @Mixin EngineFlags engineFlags = new EngineFlags();

  @Override
  public void execute(Console console, BufferAllocator allocator) {
    Request request = new Request(SELECT, engineFlags.options(), Map.of());
    Schema schema = ArrowTypes.schema(Ddl.schema(COLUMNS));
    try (Projector projector = request.compile(request.resolve(schema, null), schema, null);
        VectorSchemaRoot batch = VectorSchemaRoot.create(schema, allocator)) {
      int elements = generate(batch);
      console.print(
          "Generated %s of (%s) with %s.\n\nSELECT %s\n\n"
              .formatted(
                  Figures.count(ROWS, "row"),
                  COLUMNS,
                  Figures.count(elements, "element"),
                  String.join(",\n       ", SELECT)));
      long start = System.nanoTime();
      double first;
      try (VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
        first = secondsSince(start);
        show(result, console);
      }
      console.print("\n" + projector.explain());

      double best = first;
      int runs = 1;
      for (long all = System.nanoTime(); secondsSince(all) < TIMED_SECONDS; runs++) {
        start = System.nanoTime();
        projector.evaluate(batch, allocator).close();
        best = Math.min(best, secondsSince(start));
      }
      console.print(
          "\nThe first run took %s, while Java compiled the loops.\nThe best of %s took %s: %s elements a second."
              .formatted(
                  Figures.time(first),
                  Figures.count(runs, "run"),
                  Figures.time(best),
                  Figures.rounded(elements / best)));
    }
  }

  private static double secondsSince(long time) {
    return (System.nanoTime() - time) / 1e9;
  }

  /// Returns the number of elements. The rows that are shown are short enough to check by eye.
  private static int generate(VectorSchemaRoot batch) {
    IntVector ids = (IntVector) batch.getVector("id");
    IntVector biases = (IntVector) batch.getVector("bias");
    ListVector arrays = (ListVector) batch.getVector("a");
    IntVector values = (IntVector) arrays.getDataVector();
    SplittableRandom random = new SplittableRandom(1);
    int elements = 0;
    for (int row = 0; row < ROWS; row++) {
      ids.setSafe(row, row);
      biases.setSafe(row, random.nextInt(1, 10));
      int length = row < SHOWN_ROWS ? (row + 3) % SHOWN_ROWS : random.nextInt(LONGEST_ARRAY + 1);
      arrays.startNewValue(row);
      for (int i = 0; i < length; i++) {
        values.setSafe(elements++, random.nextInt(100));
      }
      arrays.endValue(row, length);
    }
    batch.setRowCount(ROWS);
    return elements;
  }

  private static void show(VectorSchemaRoot result, Console console) {
    try (Output table =
        Output.to(console.out(), Console.OUT_NAME)
            .format(Format.TABLE)
            .tableRows(SHOWN_ROWS)
            .open(result.getSchema(), null)) {
      table.write(result, null);
      table.commit();
    }
  }
}
