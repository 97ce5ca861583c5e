package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.hof.hash.KeyTable;
import dev.arrayfuse.internal.hof.hash.Table;
import dev.arrayfuse.internal.hof.lower.value.ConstantInput;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// The values that have been given to a projection's parameters.
final class Bindings {

  private final List<Field> parameters;
  private final List<ConstantInput> constants;

  /// Those of the parameters, then those of the constants.
  private final List<@Nullable Shape> shapes;

  private final Map<String, @Nullable Object> values;

  /// The tables of the parameters that are searched, by name. Each is built on first use.
  private final Map<String, KeyTable> hashed = new ConcurrentHashMap<>();

  private Bindings(
      List<Field> parameters,
      List<ConstantInput> constants,
      List<@Nullable Shape> shapes,
      Map<String, @Nullable Object> values) {
    this.parameters = parameters;
    this.constants = constants;
    this.shapes = shapes;
    this.values = values;
  }

  /// @param constants the plan's, which follow the parameters
  static Bindings unbound(List<Field> parameters, List<ConstantInput> constants) {
    List<@Nullable Shape> shapes = new ArrayList<>();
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
        constant ->
            shapes.add(
                constant instanceof ConstantInput.Literal(Expr.Literal literal)
                    ? Shape.of(ArrowTypes.field("literal", literal.type()), null)
                    : null));
    return new Bindings(parameters, constants, shapes, new HashMap<>());
  }

  Bindings with(Map<String, ?> given) {
    Map<String, @Nullable Object> all = new HashMap<>(values);
    for (Map.Entry<String, ?> entry : given.entrySet()) {
      Field parameter = named(entry.getKey());
      all.put(parameter.name(), JavaValues.boxed(entry.getValue(), parameter));
    }
    Bindings bound = new Bindings(parameters, constants, shapes, all);
    bound.hashed.putAll(hashed);
    bound.hashed.keySet().removeAll(given.keySet());
    return bound;
  }

  Arguments arguments(Workspace memory) {
    List<@Nullable Object> boxed = new ArrayList<>();

    for (int i = 0; i < parameters.size(); i++) {
      String name = parameters.get(i).name();
      if (!values.containsKey(name)) {
        throw new SqlException(
            "UNBOUND_SQL_PARAMETER",
            "Parameter :" + name + " has no value. Give it one with Projector.bind.");
      }
      boxed.add(values.get(name));
    }
    List<@Nullable Table> tables = new ArrayList<>();
    parameters.forEach(_ -> tables.add(null));
    for (ConstantInput constant : constants) {
      boxed.add(
          constant instanceof ConstantInput.Literal(Expr.Literal literal) ? literal.value() : null);
      tables.add(table(constant));
    }
    return new Arguments(boxed, shapes, tables, memory);
  }

  private @Nullable Table table(ConstantInput constant) {
    return switch (constant) {
      case ConstantInput.Literal _ -> null;
      case ConstantInput.Hashed(Table table) -> table;
      case ConstantInput.HashedParameter(int index) -> {
        Field parameter = parameters.get(index);
        yield hashed.computeIfAbsent(
            parameter.name(), name -> KeyTable.of(values.get(name), parameter.type()));
      }
    };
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
