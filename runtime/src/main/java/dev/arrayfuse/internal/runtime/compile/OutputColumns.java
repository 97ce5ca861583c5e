package dev.arrayfuse.internal.runtime.compile;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Columns;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Generation;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/// The Arrow layout of each output.
public final class OutputColumns {
  private final List<Shape> computedShapes = new ArrayList<>();
  private final List<Shape> shapes = new ArrayList<>();
  private final Schema schema;

  OutputColumns(Schema input, List<Shape> columns, Projection projection, Options options) {
    List<Field> fields = new ArrayList<>();
    FixedSizes fixedSizes = new FixedSizes(columns);
    for (Projection.Output output : projection.outputs()) {
      Expr expr = output.expr();
      Shape computed;
      Shape shape;
      if (expr instanceof Expr.Column column) {
        computed = columns.get(column.index());
        shape = computed;
      } else if (Types.isComputable(expr.type())) {
        Field plain = ArrowTypes.field(output.name(), expr.type(), options.timeZone());
        Field kept =
            options.fixedSizeLists() ? Stacks.deep(() -> fixedSizes.apply(plain, expr)) : plain;
        computed = Shape.of(plain, null);
        shape = kept.equals(plain) ? computed : Shape.of(kept, null);
      } else {
        throw new SqlException(
            "UNSUPPORTED_DATATYPE",
            "Output `%s` has the type %s, which cannot be computed."
                .formatted(output.name(), expr.type().sql()));
      }
      computedShapes.add(computed);
      shapes.add(shape);
      fields.add(
          new Field(output.name(), shape.field().getFieldType(), shape.field().getChildren()));
    }
    if (projection.generation() != null) {
      fields = projection.generation().columns().stream().map(this::generated).toList();
    }
    fields = fields.subList(0, projection.result().size());
    // A schema's metadata, such as pandas' or Spark's, describes its own columns and no others.
    schema =
        new Schema(fields, fields.equals(input.getFields()) ? input.getCustomMetadata() : null);
  }

  private Field generated(Generation.Column column) {
    Shape shape = shapes.get(column.output());
    Field field =
        switch (column.part()) {
          case WHOLE -> shape.field();
          case POSITION -> ArrowTypes.field("pos", DataType.Simple.INT);
          case ELEMENT -> shape.child(0).field();
          case FIELD -> shape.child(0).child(column.ordinal()).field();
        };
    boolean isNullable = field.isNullable() || column.part() != Generation.Part.WHOLE;
    return new Field(
        column.field().name(),
        new FieldType(isNullable, field.getType(), field.getDictionary(), field.getMetadata()),
        field.getChildren());
  }

  /// That of the result.
  public Schema schema() {
    return schema;
  }

  /// Those of the projection's outputs, before any generator's are exploded.
  public List<Shape> shapes() {
    return shapes;
  }

  /// The layout in which fragments compute the output.
  public Shape computedShape(int output) {
    return computedShapes.get(output);
  }

  /// A computed column in the layout of the schema.
  @SuppressWarnings("ReferenceEquality") // The constructor reuses the object where they are equal.
  public Column finish(int output, Column computed, Workspace memory) {
    Shape shape = shapes.get(output);
    return shape == computedShapes.get(output)
        ? computed
        : Columns.withFixedSizes(computed, shape, memory);
  }
}
