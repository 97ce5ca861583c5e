package dev.arrayfuse.internal.hof.lower.value;

import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The slots of an array, as a function of their index. A filter leaves the slots in place and
/// marks some as dropped.
public final class Contents {
  /// One position of an array, which holds an element where `keep` is true.
  public record Slot(Value keep, Lowered element) {}

  /// Two contents, and where the first is the one.
  public record Choice(Value condition, Contents then, Contents otherwise) {}

  private @Nullable Choice choice;
  private final Value length;
  private final Domain level;
  private final boolean sparse;
  private final Origin origin;
  private final Function<Value, Slot> slots;
  private final Map<Value, Slot> known = new HashMap<>();

  /// Describes the slots, and computes none.
  ///
  /// @param level the innermost domain that the slots depend on, apart from their index
  /// @param slots gives garbage, safely, for an index out of bounds
  public Contents(
      Value length, Domain level, boolean sparse, Origin origin, Function<Value, Slot> slots) {
    this.length = length;
    this.level = level.inner(length.domain());
    this.sparse = sparse;
    this.origin = origin;
    this.slots = slots;
  }

  /// The number of slots, dropped ones included.
  public Value length() {
    return length;
  }

  public Domain level() {
    return level;
  }

  /// Whether any slot may be dropped.
  public boolean isSparse() {
    return sparse;
  }

  public Origin origin() {
    return origin;
  }

  /// What it was chosen from, if it was.
  public @Nullable Choice choice() {
    return choice;
  }

  Contents chosenBy(Choice how) {
    choice = how;
    return this;
  }

  public Slot at(Value index) {
    Slot slot = known.get(index);
    if (slot == null) {
      slot = slots.apply(index);
      known.put(index, slot);
    }
    return slot;
  }
}
