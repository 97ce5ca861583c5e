package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.hof.arrow.Boxed;
import dev.arrayfuse.internal.hof.arrow.Column;
import dev.arrayfuse.internal.hof.arrow.Shape;
import dev.arrayfuse.internal.hof.memory.Workspace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The values that have been given to a projection's parameters.
final class Bindings {
  /// Every parameter's value, boxed and as a column of one row.
  record Arguments(List<@Nullable Object> values, List<Column> columns) {}

  private final List<Field> parameters;
  private final List<Expr.Literal> constants;

  /// Those of the parameters, then those of the constants.
  private final List<Shape> shapes;

  private final Map<String, @Nullable Object> values;

  private Bindings(
      List<Field> parameters,
      List<Expr.Literal> constants,
      List<Shape> shapes,
      Map<String, @Nullable Object> values) {
    this.parameters = parameters;
    this.constants = constants;
    this.shapes = shapes;
    this.values = values;
  }

  /// @param constants the plan's, which follow the parameters
  static Bindings unbound(List<Field> parameters, List<Expr.Literal> constants) {
    List<Shape> shapes = new ArrayList<>();
    for (Field parameter : parameters) {
      if (!Types.isComputable(parameter.type())) {
        throw new SqlException(
            "UNSUPPORTED_DATATYPE",
            "Parameter :%s cannot have the type %s."
                .formatted(parameter.name(), parameter.type().sql()));
      }
      shapes.add(Shape.of(ArrowTypes.field(parameter.name(), parameter.type()), null));
    }
    constants.forEach(
        constant -> shapes.add(Shape.of(ArrowTypes.field("literal", constant.type()), null)));
    return new Bindings(parameters, constants, shapes, new HashMap<>());
  }

  Bindings with(Map<String, ?> given) {
    Map<String, @Nullable Object> all = new HashMap<>(values);
    for (Map.Entry<String, ?> entry : given.entrySet()) {
      Field parameter = named(entry.getKey());
      all.put(parameter.name(), JavaValues.boxed(entry.getValue(), parameter));
    }
    return new Bindings(parameters, constants, shapes, all);
  }

  Arguments arguments(Workspace memory) {
    List<@Nullable Object> boxed = new ArrayList<>();
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < parameters.size(); i++) {
      String name = parameters.get(i).name();
      if (!values.containsKey(name)) {
        throw new SqlException(
            "UNBOUND_SQL_PARAMETER",
            "Parameter :" + name + " has no value. Give it one with Projector.bind.");
      }
      boxed.add(values.get(name));
    }
    constants.forEach(constant -> boxed.add(constant.value()));
    for (int i = 0; i < boxed.size(); i++) {
      columns.add(Boxed.column(shapes.get(i), boxed.subList(i, i + 1), memory));
    }
    return new Arguments(boxed, columns);
  }

  private Field named(String name) {
    for (Field parameter : parameters) {
      if (parameter.name().equals(name)) {
        return parameter;
      }
    }
    throw new SqlException(
        "UNKNOWN_PARAMETER",
        "There is no parameter :%s. Options.withParameter declared %s."
            .formatted(name, parameters.stream().map(Field::name).toList()));
  }
}
