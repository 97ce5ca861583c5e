package examples;

import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import java.io.PrintStream;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.impl.UnionListWriter;

/// Evaluates three lambdas over one Arrow batch, in one pass over its array column.
public final class BatchExample {
  private BatchExample() {}

  public static void main(String[] arguments) {
    run(System.out);
  }

  public static void run(PrintStream out) {
    List<String> select =
        List.of(
            "transform(scores, x -> x * 10) AS scaled",
            "filter(scores, x -> x > 2) AS high",
            "aggregate(scores, 0, (sum, x) -> sum + x) AS total");

    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot batch = scores(allocator, new int[][] {{1, 2, 3}, {}, {4, 5}});
        // Compile once, and evaluate any number of batches on any threads.
        Projector projector = Projector.compile(batch.getSchema(), select, Options.defaults());
        // The batch is only borrowed. The result is yours to close.
        VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
      out.println(result.contentToTSVString());
      out.println(projector.explain());
    }
  }

  private static VectorSchemaRoot scores(BufferAllocator allocator, int[][] rows) {
    ListVector scores = ListVector.empty("scores", allocator);
    UnionListWriter writer = scores.getWriter();
    for (int[] row : rows) {
      writer.startList();
      for (int score : row) {
        writer.writeInt(score);
      }
      writer.endList();
    }
    scores.setValueCount(rows.length);
    return VectorSchemaRoot.of(scores);
  }
}
