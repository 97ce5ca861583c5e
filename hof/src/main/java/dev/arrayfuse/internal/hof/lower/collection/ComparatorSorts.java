package dev.arrayfuse.internal.hof.lower.collection;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.hof.ir.Arrangement;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.object.BoxingMethods;
import dev.arrayfuse.internal.hof.lower.object.Invoker;
import dev.arrayfuse.internal.hof.lower.operand.Toolkit;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.Contents.Slot;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Origin;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.Sweep;
import java.util.List;
import java.util.function.Function;

/// A sort with a comparator, as an ordered fold whose every step makes one comparison. Rows sort
/// side by side, so the comparator runs a column at a time.
public record ComparatorSorts(Toolkit kit) {
  public interface Comparator {
    /// The arguments are two elements, and how many pairs came before. The result matters only
    /// where it is `wanted`.
    Scalar compare(List<Lowered> arguments, Value wanted);
  }

  /// What a comparator orders by, where no element or key is null.
  ///
  /// @param subtracts whether it takes the difference of two `INT` keys
  public record Key(Function<Lowered, Lowered> of, boolean isDescending, boolean subtracts) {}

  /// Sorts by the key those arrays for which the comparator is a total order that cannot fail. Its
  /// comparisons cannot be seen there, and any stable sort gives the same.
  ///
  /// @param inTurn sorts the others, with the comparator itself
  public Lowered byKey(
      Elements array, Domain scope, Origin origin, Key order, Function<Elements, Lowered> inTurn) {
    Builder ir = kit.ir();
    Contents source = kit.arrays().built(array.contents(), scope);
    Sweep sweep = kit.arrays().sweep(source, scope, origin);
    Lowered key = order.of().apply(sweep.element());
    List<Value> words = new HashTables(kit).key(key);
    if (words == null || source.origin().arrangements() >= Origin.MOST_ARRANGEMENTS) {
      return inTurn.apply(array);
    }
    Value isSound = ir.and(sweep.element().valid(), ir.and(key.valid(), ir.not(key.failed())));
    Value isOdd = sweep.any(ir.not(isSound));
    if (order.subtracts()) {
      Value number = ((Scalar) key).value();
      Value span =
          ir.sub(
              ir.convert(sweep.combine(Reduction.MAX, isSound, number), Lane.I64),
              ir.convert(sweep.combine(Reduction.MIN, isSound, number), Lane.I64));
      isOdd = ir.or(isOdd, ir.lt(ir.i64(Integer.MAX_VALUE), span));
    }
    Value ranks =
        sweep.arrange(
            order.isDescending() ? Arrangement.DESCENDING : Arrangement.ASCENDING, isSound, words);
    Contents ranked =
        new Contents(
            kit.arrays().size(source),
            scope.inner(source.level()),
            false,
            source.origin().arranged(),
            rank -> new Slot(ir.bool(true), source.at(ir.listed(ranks, rank)).element()));
    Contents odd =
        new Contents(
            ir.select(isOdd, source.length(), ir.i32(0)),
            source.level(),
            source.isSparse(),
            source.origin(),
            source::at);
    return kit.choices()
        .select(
            isOdd,
            inTurn.apply(new Elements(odd, ir.and(isOdd, array.valid()), array.failed(), false)),
            new Elements(ranked, ir.bool(true), ir.bool(false), true));
  }

  public Lowered sort(
      Elements array, DataType.Array type, Domain scope, Origin origin, Comparator comparator) {
    Builder ir = kit.ir();
    Invoker invoker = kit.invoker();
    Value present = array.valid();
    Value steps =
        invoker.helper(BoxingMethods.SORT_STEPS, present, kit.arrays().size(array.contents()));
    Sweep pairs = kit.arrays().count(steps, scope.inner(array.level()), origin);
    List<Value> end =
        pairs.fold(
            List.of(kit.boxes().box(array, type), ir.bool(false)),
            state -> {
              Value sorter = invoker.helper(BoxingMethods.SORTER, ir.bool(true), state.getFirst());
              Value asks =
                  ir.not(
                      ir.or(
                          state.getLast(),
                          invoker.helper(BoxingMethods.IS_SORTED, ir.bool(true), sorter)));
              Scalar order =
                  comparator.compare(
                      List.of(
                          kit.boxes()
                              .unbox(
                                  invoker.nullableHelper(BoxingMethods.LEFT, asks, sorter),
                                  type.element()),
                          kit.boxes()
                              .unbox(
                                  invoker.nullableHelper(BoxingMethods.RIGHT, asks, sorter),
                                  type.element()),
                          pairs.element()),
                      asks);
              // The answer changes the sorter. Its guard makes it come after all that reads the
              // pair.
              Value answers = ir.and(asks, ir.and(order.valid(), ir.not(order.failed())));
              Value next =
                  ir.select(
                      answers,
                      invoker.helper(BoxingMethods.ANSWER, answers, sorter, order.value()),
                      sorter);
              return List.of(next, ir.or(state.getLast(), ir.and(asks, order.failed())));
            });
    Scalar sorted = invoker.call(BoxingMethods.SORTED, List.of(end.getFirst()), present);
    return kit.boxes().unbox(sorted.with(present, ir.or(end.getLast(), sorted.failed())), type);
  }
}
