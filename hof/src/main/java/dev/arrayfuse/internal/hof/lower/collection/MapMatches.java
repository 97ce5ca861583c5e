package dev.arrayfuse.internal.hof.lower.collection;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.collection.HashTables.Hashed;
import dev.arrayfuse.internal.hof.lower.operand.Toolkit;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.Contents.Slot;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Fields;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Origin;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// What `map_zip_with` walks: the entries of one map and then of the other, less those whose key
/// has come before.
public record MapMatches(Toolkit kit) {
  /// Null where the scalar method is the better way, since the keys are objects.
  public @Nullable Elements match(Contents left, Contents right) {
    Hashed leftKeys = table(left);
    Hashed rightKeys = table(right);
    if (leftKeys == null || rightKeys == null) {
      return null;
    }
    Builder ir = kit.ir();
    HashTables tables = new HashTables(kit);
    Contents keys = kit.arrays().joined(keys(left), keys(right));
    Contents matches =
        new Contents(
            keys.length(),
            keys.level(),
            true,
            keys.origin().arranged(),
            index -> {
              Slot slot = keys.at(index);
              List<Value> key = Objects.requireNonNull(tables.key(slot.element()));
              Value isLeft = ir.lt(index, left.length());
              Value own = ir.select(isLeft, index, ir.sub(index, left.length()));
              Value other = ir.find(ir.select(isLeft, rightKeys.table(), leftKeys.table()), key);
              Value isFirst =
                  ir.and(
                      ir.eq(
                          ir.listed(ir.select(isLeft, leftKeys.table(), rightKeys.table()), own),
                          own),
                      ir.or(isLeft, ir.not(ir.isFound(other))));
              Value inLeft = ir.select(isLeft, own, ir.i32(Reduction.NONE));
              Value inRight = ir.select(isLeft, other, own);
              return new Slot(
                  ir.and(slot.keep(), isFirst),
                  new Fields(
                      List.of(
                          tables.normalized(slot.element()),
                          value(left, inLeft),
                          value(right, inRight)),
                      ir.bool(true),
                      ir.bool(false)));
            });
    return new Elements(matches, ir.bool(true), ir.bool(false), true);
  }

  private @Nullable Hashed table(Contents map) {
    return kit.boxes().isBoxed(map)
            || map.origin().chain() > 0
            || map.origin().arrangements() >= Origin.MOST_ARRANGEMENTS
        ? null
        : new HashTables(kit).build(map, entry -> field(entry, 0));
  }

  private static Contents keys(Contents map) {
    return new Contents(
        map.length(),
        map.level(),
        map.isSparse(),
        map.origin(),
        index -> new Slot(map.at(index).keep(), field(map.at(index).element(), 0)));
  }

  private Lowered value(Contents map, Value slot) {
    Lowered value = field(map.at(slot).element(), 1);
    return value.with(kit.ir().and(kit.ir().isFound(slot), value.valid()), kit.ir().bool(false));
  }

  private static Lowered field(Lowered entry, int ordinal) {
    return ((Fields) entry).fields().get(ordinal);
  }
}
