package dev.arrayfuse.internal.hof.lower.collection;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.object.BoxingMethods;
import dev.arrayfuse.internal.hof.lower.object.Invoker;
import dev.arrayfuse.internal.hof.lower.operand.Toolkit;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Origin;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.Sweep;
import java.util.List;

/// A sort with a comparator, as an ordered fold whose every step makes one comparison. Rows sort
/// side by side, so the comparator runs a column at a time.
public record ComparatorSorts(Toolkit kit) {
  public interface Comparator {
    /// The arguments are two elements, and how many pairs came before. The result matters only
    /// where it is `wanted`.
    Scalar compare(List<Lowered> arguments, Value wanted);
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
