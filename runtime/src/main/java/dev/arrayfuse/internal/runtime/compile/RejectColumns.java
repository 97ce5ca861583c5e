package dev.arrayfuse.internal.runtime.compile;

import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/// The layout of rejected rows: the input's columns, then the error's row, output, condition and
/// message.
public record RejectColumns(Schema schema, List<Shape> errorShapes) {
  static RejectColumns of(List<Shape> inputs) {
    List<Shape> errors =
        List.of(
            errorShape("_error_row", Simple.BIGINT, inputs),
            errorShape("_error_output", Simple.STRING, inputs),
            errorShape("_error_condition", Simple.STRING, inputs),
            errorShape("_error_message", Simple.STRING, inputs));
    List<Field> fields = Stream.concat(inputs.stream(), errors.stream()).map(Shape::field).toList();
    return new RejectColumns(new Schema(fields), errors);
  }

  private static Shape errorShape(String name, Simple type, List<Shape> inputs) {
    return inputs.stream().anyMatch(input -> input.column().equalsIgnoreCase(name))
        ? errorShape("_" + name, type, inputs)
        : Shape.of(ArrowTypes.field(name, type), null);
  }
}
