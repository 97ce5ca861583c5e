package dev.arrayfuse.internal.hof.lower.collection;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.hof.ir.Arrangement;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.collection.HashTables.Hashed;
import dev.arrayfuse.internal.hof.lower.object.BoxingMethods;
import dev.arrayfuse.internal.hof.lower.operand.Toolkit;
import dev.arrayfuse.internal.hof.lower.value.ArrayAccess;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.Contents.Slot;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Origin;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.Sweep;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The set functions and the plain sorts, on arrays that are not null. A set function is a filter
/// that probes hash tables, and a sort reads its array through an order, so neither copies an
/// element and both chain into their consumers.
///
/// Each returns null where the scalar method is the better way, since the elements are objects.
public final class SetFunctions {

  private final Toolkit kit;
  private final Builder ir;
  private final ArrayAccess arrays;
  private final HashTables tables;
  private final Searches searches;

  public SetFunctions(Toolkit kit) {
    this.kit = kit;
    ir = kit.ir();
    arrays = kit.arrays();
    tables = new HashTables(kit);
    searches = new Searches(kit, Searches.Place.HOST);
  }

  public @Nullable Lowered distinct(Contents array) {
    Contents source = unboxed(array);
    if (source != null) {
      return result(firsts(source));
    }
    UnaryOperator<Value> firstEqual = isUnboxed(array) ? tables.firstEqual(array) : null;
    return firstEqual == null
        ? null
        : result(
            new Contents(
                array.length(),
                array.level(),
                true,
                array.origin().arranged(),
                index -> {
                  Slot slot = array.at(index);
                  return new Slot(
                      ir.and(slot.keep(), ir.eq(firstEqual.apply(index), index)),
                      tables.normalized(slot.element()));
                }));
  }

  private boolean isUnboxed(Contents array) {
    return array.origin().arrangements() < Origin.MOST_ARRANGEMENTS && !kit.boxes().isBoxed(array);
  }

  public @Nullable Lowered union(Contents left, Contents right, DataType type) {
    Contents first = unboxed(left);
    Contents second = unboxed(right);
    if (first == null || second == null) {
      return null;
    }
    Contents union = firsts(arrays.joined(first, second));
    // Its size needs no table of its own: those of the two arrays serve other set functions too.
    arrays.countBy(
        union,
        () ->
            ir.add(
                arrays.size(members(firsts(first), second, type, false)),
                arrays.size(firsts(second))));
    return result(union);
  }

  /// `array_intersect` or, if `shared` is false, `array_except`.
  public @Nullable Lowered difference(
      Contents left, Contents right, DataType type, boolean shared) {
    Contents source = unboxed(left);
    if (source != null && right.origin().arrangements() < Origin.MOST_ARRANGEMENTS) {
      return result(members(firsts(source), right, type, shared));
    }
    if (right.level().depth() >= left.level().depth()) {
      return null;
    }
    // The method would hash the right array again for each left one.
    Value list = kit.boxes().box(result(members(left, right, type, shared)), type);
    Value always = ir.bool(true);
    return kit.boxes()
        .unbox(Scalar.of(ir, kit.invoker().helper(BoxingMethods.DISTINCT, always, list)), type);
  }

  public @Nullable Lowered overlap(Contents left, Contents right, DataType type) {
    int deeper = left.level().depth() - right.level().depth();
    Contents walked = deeper < 0 ? right : left;
    Contents hashed = deeper < 0 ? left : right;
    if (deeper == 0 && !(hasKeys(walked) && hasKeys(hashed))) {
      return null;
    }
    Sweep sweep = arrays.sweep(walked, walked.level());
    Lowered element = sweep.element();
    Searches.Match match = searches.search(hashed, type, element);
    Value found = sweep.any(ir.and(element.valid(), match.exists()));
    Value hasNull = ir.or(match.hasNull(), sweep.any(ir.not(element.valid())));
    Value fewest = ir.apply(Op.MIN, arrays.size(walked), arrays.size(hashed));
    Value unknown = ir.and(hasNull, ir.lt(ir.i32(0), fewest));
    return new Scalar(found, ir.or(found, ir.not(unknown)), ir.bool(false));
  }

  public @Nullable Lowered sort(Contents array, Arrangement arrangement) {
    Contents source = unboxed(array);
    if (source == null) {
      return null;
    }
    Sweep sweep = arrays.sweep(source, source.level());
    Lowered element = sweep.element();
    Value order =
        sweep.arrange(arrangement, element.valid(), Objects.requireNonNull(tables.key(element)));
    return result(
        new Contents(
            arrays.size(source),
            source.level(),
            false,
            source.origin().arranged(),
            rank -> new Slot(ir.bool(true), source.at(ir.listed(order, rank)).element())));
  }

  /// The array in a form that is cheap to read twice, or null if it has no unboxed keys.
  private @Nullable Contents unboxed(Contents array) {
    Contents source = array;
    if (kit.constants().source(array) instanceof Expr.Literal literal && !hasKeys(array)) {
      source = ((Elements) kit.literals().input(literal)).contents();
    } else if (array.level().isRows()) {
      source = arrays.built(array, array.level());
    }
    return hasKeys(source) ? source : null;
  }

  private boolean hasKeys(Contents array) {
    return isUnboxed(array) && tables.key(arrays.sweep(array, array.level()).element()) != null;
  }

  /// The first of the elements that are equal, with `0.0` for `-0.0`.
  private Contents firsts(Contents source) {
    Hashed keys = Objects.requireNonNull(tables.build(source, Function.identity()));
    return new Contents(
        source.length(),
        source.level(),
        true,
        source.origin().arranged(),
        index -> {
          Slot slot = source.at(index);
          Scalar element = (Scalar) slot.element();
          Value found = ir.listed(keys.table(), index);
          Value isFirst = ir.eq(ir.select(element.valid(), found, keys.firstNull()), index);
          return new Slot(ir.and(slot.keep(), isFirst), tables.normalized(element));
        });
  }

  /// The elements that are in the other array or, if `shared` is false, that are not.
  private Contents members(Contents source, Contents other, DataType type, boolean shared) {
    return new Contents(
        source.length(),
        source.level().inner(other.level()),
        true,
        new Origin(
            null, source.origin().variant(), List.of(source.origin(), other.origin().arranged())),
        index -> {
          Slot slot = source.at(index);
          Searches.Match match = searches.search(other, type, slot.element());
          Value isMember = ir.select(slot.element().valid(), match.exists(), match.hasNull());
          return new Slot(
              ir.and(slot.keep(), shared ? isMember : ir.not(isMember)), slot.element());
        });
  }

  private Elements result(Contents contents) {
    return new Elements(contents, ir.bool(true), ir.bool(false), true);
  }
}
