package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.ScalarOps;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Source.Part;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.Contents.Slot;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The leaves of an expression: columns, parameters and literals.
final class Inputs {
  /// Each read of an array that is spelled out in the IR chooses among all its items, so a longer
  /// literal is an input.
  private static final int LONGEST_SPELLED_OUT = 8;

  private final Builder ir;
  private final int firstConstantSlot;
  private final Map<Expr.Literal, Integer> constantSlots = new LinkedHashMap<>();
  private final Arrays arrays;
  private final Choices choices;
  private final Set<Value> emptyWhenDropped = new HashSet<>();

  Inputs(Builder ir, Arrays arrays, Choices choices, int firstConstantSlot) {
    this.firstConstantSlot = firstConstantSlot;
    this.ir = ir;
    this.arrays = arrays;
    this.choices = choices;
  }

  /// A column. An array is empty in the rows that are not `kept`, so that no loop spends time on
  /// them.
  Lowered column(int slot, DataType type, Value kept) {
    Lowered column =
        read(slot, List.of(), type, kept, source -> ir.read(ir.rows(), source, ir.i32(0)));
    if (column instanceof Elements array) {
      emptyWhenDropped.add(array.contents().length());
    }
    return column;
  }

  /// Whether that length is known to be 0 in the rows that the filter drops.
  boolean isEmptyWhenDropped(Value length) {
    return emptyWhenDropped.contains(length);
  }

  Lowered parameter(int slot, DataType type) {
    return read(slot, List.of(), type, ir.bool(true), source -> ir.gather(source, ir.i32(0)));
  }

  /// The literals that are read as inputs, in the order of their slots.
  List<Expr.Literal> constants() {
    return List.copyOf(constantSlots.keySet());
  }

  Lowered literal(@Nullable Object value, DataType type) {
    if (value instanceof List<?> items && items.size() > LONGEST_SPELLED_OUT) {
      return parameter(
          constantSlots.computeIfAbsent(
              new Expr.Literal(value, type), _ -> firstConstantSlot + constantSlots.size()),
          type);
    }
    if (type instanceof DataType.Array(DataType element)) {
      return value instanceof List<?> items
          ? array(items.stream().map(item -> literal(item, element)).toList(), element)
          : array(List.of(), element).with(ir.bool(false), ir.bool(false));
    }
    Lane lane = Types.lane(type);
    long bits =
        switch (value) {
          case null -> 0;
          case Boolean flag -> flag ? 1 : 0;
          case Number number ->
              lane.isFloat() ? ScalarOps.toBits(lane, number.doubleValue()) : number.longValue();
          default -> throw new IllegalArgumentException(value.getClass() + " as " + type.sql());
        };
    return new Scalar(ir.constant(lane, bits), ir.bool(value != null), ir.bool(false));
  }

  /// The array of those items, which fails if one of them does.
  Elements array(List<Lowered> items, DataType type) {
    Value failed = ir.bool(false);
    Domain level = ir.call();
    List<Lowered> sound = new ArrayList<>();
    for (Lowered item : items) {
      failed = ir.or(failed, item.failed());
      level = level.inner(item.level());
      sound.add(item.with(item.valid(), ir.bool(false)));
    }
    Function<Value, Slot> slots =
        index ->
            new Slot(ir.bool(true), items.isEmpty() ? literal(null, type) : pick(sound, 0, index));
    return new Elements(
        new Contents(ir.i32(items.size()), level, false, Origin.NONE, slots),
        ir.bool(true),
        failed,
        true);
  }

  /// A binary search, so that the depth of the choices is logarithmic.
  private Lowered pick(List<Lowered> items, int first, Value index) {
    if (items.size() == 1) {
      return items.getFirst();
    }
    int half = items.size() / 2;
    Value low = ir.lt(index, ir.i32(first + half));
    if (low.isConstant()) {
      return low.isConstant(1)
          ? pick(items.subList(0, half), first, index)
          : pick(items.subList(half, items.size()), first + half, index);
    }
    return choices.select(
        low,
        pick(items.subList(0, half), first, index),
        pick(items.subList(half, items.size()), first + half, index));
  }

  private Lowered read(
      int slot, List<Integer> path, DataType type, Value kept, Function<Source, Value> load) {
    if (type == Simple.VOID) {
      return literal(null, type);
    }
    Value valid = load.apply(new Source.Input(slot, path, Part.VALIDITY, Storage.BIT));
    if (!(type instanceof DataType.Array(DataType element))) {
      Value value = load.apply(new Source.Input(slot, path, Part.VALUES, Types.storage(type)));
      return new Scalar(value, valid, ir.bool(false));
    }
    Value start = load.apply(new Source.Input(slot, path, Part.STARTS, Storage.I32));
    Value length =
        ir.select(
            kept, load.apply(new Source.Input(slot, path, Part.LENGTHS, Storage.I32)), ir.i32(0));
    List<Integer> child = new ArrayList<>(path);
    child.add(0);
    Function<Value, Slot> slots =
        index ->
            new Slot(
                ir.bool(true),
                read(
                    slot,
                    child,
                    element,
                    ir.bool(true),
                    source -> arrays.load(source, start, length, index)));
    return new Elements(
        new Contents(length, start.domain(), false, Origin.NONE, slots),
        valid,
        ir.bool(false),
        true);
  }
}
