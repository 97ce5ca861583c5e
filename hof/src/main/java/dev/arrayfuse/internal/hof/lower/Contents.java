package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/// The slots of an array, as a function of their index. A filter leaves the slots in place and
/// marks some as dropped.
final class Contents {
  /// One position of an array, which holds an element where `keep` is true.
  record Slot(Value keep, Lowered element) {}

  private final Value length;
  private final Domain level;
  private final boolean sparse;
  private final Origin origin;
  private final Function<Value, Slot> slots;
  private final Map<Value, Slot> known = new HashMap<>();

  /// @param level the innermost domain that the slots depend on, apart from their index
  /// @param slots gives garbage, safely, for an index out of bounds
  Contents(Value length, Domain level, boolean sparse, Origin origin, Function<Value, Slot> slots) {
    this.length = length;
    this.level = level.inner(length.domain());
    this.sparse = sparse;
    this.origin = origin;
    this.slots = slots;
  }

  /// The number of slots, dropped ones included.
  Value length() {
    return length;
  }

  Domain level() {
    return level;
  }

  /// Whether any slot may be dropped.
  boolean isSparse() {
    return sparse;
  }

  Origin origin() {
    return origin;
  }

  Slot at(Value index) {
    Slot slot = known.get(index);
    if (slot == null) {
      slot = slots.apply(index);
      known.put(index, slot);
    }
    return slot;
  }
}
