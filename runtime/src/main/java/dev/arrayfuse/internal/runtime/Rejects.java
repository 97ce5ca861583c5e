package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.hof.arrow.Boxed;
import dev.arrayfuse.internal.runtime.Replay.Failure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Makes batches of the input rows that fail, each with its error.
final class Rejects {
  private final List<Shape> errorShapes;
  private final Schema schema;

  Rejects(List<Shape> inputs) {
    errorShapes =
        List.of(
            errorShape("_error_row", Simple.BIGINT, inputs),
            errorShape("_error_output", Simple.STRING, inputs),
            errorShape("_error_condition", Simple.STRING, inputs),
            errorShape("_error_message", Simple.STRING, inputs));
    List<Field> fields = new ArrayList<>();
    inputs.forEach(shape -> fields.add(shape.field()));
    errorShapes.forEach(shape -> fields.add(shape.field()));
    schema = new Schema(fields);
  }

  private static Shape errorShape(String name, Simple type, List<Shape> inputs) {
    return inputs.stream().anyMatch(input -> input.column().equalsIgnoreCase(name))
        ? errorShape("_" + name, type, inputs)
        : Shape.of(ArrowTypes.field(name, type), null);
  }

  Schema schema() {
    return schema;
  }

  /// @param failed the address of a bit for each of the job's rows
  Outcome of(Projection projection, Job job, long failed) {
    Selection rows = Selection.ofBits(failed, job.rows(), job.from(), job.memory());

    List<Column> columns = new ArrayList<>();
    for (int column = 0; column < job.input().columns().size(); column++) {
      columns.add(job.input().select(column, rows, job.memory()));
    }
    @Nullable Object[][] errors = new Object[errorShapes.size()][rows.count()];
    int row = 0;
    for (Failure failure : Replay.failures(projection, job, failed, job.rows())) {
      errors[0][row] = failure.row();
      errors[1][row] = failure.output() == null ? null : Text.of(failure.output());
      errors[2][row] = Text.of(failure.condition());
      errors[3][row++] = Text.of(failure.message());
    }
    for (int i = 0; i < errors.length; i++) {
      columns.add(Boxed.column(errorShapes.get(i), Arrays.asList(errors[i]), job.memory()));
    }
    return new Outcome(columns, rows.count(), null, null);
  }

  /// Lends the outcome's rejected rows, if it has any, to the consumer.
  void deliver(
      Outcome outcome, @Nullable Consumer<VectorSchemaRoot> consumer, BufferAllocator allocator) {
    Outcome rejected = outcome.rejected();
    if (rejected != null && consumer != null) {
      try (VectorSchemaRoot batch = rejected.toBatch(schema, allocator)) {
        consumer.accept(batch);
      }
    }
  }
}
