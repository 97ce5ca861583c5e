package dev.arrayfuse.internal.runtime.bind;

import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.time.Present;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.hof.hash.KeyTable;
import dev.arrayfuse.internal.hof.hash.Table;
import dev.arrayfuse.internal.hof.lower.value.ConstantInput;
import dev.arrayfuse.internal.runtime.bind.Arguments.Slot;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// What a projection reads besides its columns: the values that have been given to its parameters,
/// the time, and the numbers of its rows.
public final class Parameters {
  private final List<Field> declared;
  private final Clock clock;

  /// How many rows the projector and its views have had. Null if each call counts from 0.
  private final @Nullable AtomicLong rows;

  private final List<ConstantInput> constants;
  private final Map<String, Slot> values = new HashMap<>();

  /// The slots of the constants. Each is made on first use, and kept while its parameter is.
  private final Map<Integer, Slot> derived = new ConcurrentHashMap<>();

  /// The `constants` are the plan's, which follow the parameters.
  public Parameters(List<Field> declared, List<ConstantInput> constants, ZoneId zone) {
    this(declared, constants, Clock.system(zone), new AtomicLong());
    for (Field parameter : declared) {
      if (!Types.isComputable(parameter.type())) {
        throw new SqlException(
            "UNSUPPORTED_DATATYPE",
            "Parameter :%s cannot have the type %s."
                .formatted(parameter.name(), parameter.type().sql()));
      }
    }
  }

  private Parameters(
      List<Field> declared, List<ConstantInput> constants, Clock clock, @Nullable AtomicLong rows) {
    this.clock = clock;
    this.rows = rows;
    this.declared = declared;
    this.constants = constants;
  }

  public Parameters with(Map<String, ?> given) {
    Parameters bound = new Parameters(declared, constants, clock, rows);
    bound.values.putAll(values);
    for (Map.Entry<String, ?> entry : given.entrySet()) {
      Field parameter = named(entry.getKey());
      bound.values.put(
          parameter.name(), slot(parameter, JavaValues.boxed(entry.getValue(), parameter)));
    }
    bound.derived.putAll(derived);
    bound
        .derived
        .keySet()
        .removeIf(
            i ->
                constants.get(i) instanceof ConstantInput.HashedParameter(int index)
                    && given.containsKey(declared.get(index).name()));
    return bound;
  }

  /// The same values, for calls that all happen at that time and number their rows from 0.
  public Parameters repeatable(Instant time) {
    Parameters pinned =
        new Parameters(declared, constants, Clock.fixed(time, clock.getZone()), null);
    pinned.values.putAll(values);
    return pinned;
  }

  /// Those of one call or stream, for which it reads the time.
  public Arguments arguments(Workspace memory) {
    ZonedDateTime now = ZonedDateTime.now(clock);
    List<Slot> slots = new ArrayList<>();
    declared.forEach(
        parameter ->
            slots.add(
                Present.isTime(parameter)
                    ? slot(parameter, Present.value(parameter, now))
                    : valueOf(parameter)));
    for (int i = 0; i < constants.size(); i++) {
      slots.add(
          derived.computeIfAbsent(
              i,
              index ->
                  slot(constants.get(index), parameter -> slots.get(parameter).value(), declared)));
    }
    return new Arguments(slots, rows == null ? new AtomicLong() : rows, memory);
  }

  private Slot valueOf(Field parameter) {
    Slot slot = values.get(parameter.name());
    if (slot == null) {
      throw new SqlException(
          "UNBOUND_SQL_PARAMETER",
          "Parameter :" + parameter.name() + " has no value. Give it one with Projector.bind.");
    }
    return slot;
  }

  /// Makes a constant's slot, from the values of the declared parameters.
  public static Slot slot(
      ConstantInput constant, IntFunction<@Nullable Object> values, List<Field> declared) {
    return switch (constant) {
      case ConstantInput.Literal(Expr.Literal literal) ->
          slot(new Field("literal", literal.type()), literal.value());
      case ConstantInput.Hashed(Table table) -> new Slot(null, null, table);
      case ConstantInput.HashedParameter(int index) ->
          new Slot(null, null, KeyTable.of(values.apply(index), declared.get(index).type()));
      case ConstantInput.Entries _ ->
          throw new IllegalStateException("A batch brings the dictionaries");
    };
  }

  private static Slot slot(Field field, @Nullable Object value) {
    return new Slot(value, Shape.of(ArrowTypes.field(field.name(), field.type()), null), null);
  }

  private Field named(String name) {
    for (Field parameter : declared) {
      if (parameter.name().equals(name)) {
        return parameter;
      }
    }
    throw new SqlException(
        "UNKNOWN_PARAMETER",
        "There is no parameter :%s. Options.withParameter declared %s."
            .formatted(
                name,
                declared.stream().filter(each -> !Present.isTime(each)).map(Field::name).toList()));
  }
}
