package dev.arrayfuse.internal.expr;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Expr.Case;
import dev.arrayfuse.internal.expr.Expr.Coalesce;
import dev.arrayfuse.internal.expr.Expr.HigherOrder;
import dev.arrayfuse.internal.expr.Expr.In;
import dev.arrayfuse.internal.expr.Expr.Lambda;
import dev.arrayfuse.internal.expr.Expr.Logical;
import dev.arrayfuse.internal.expr.Expr.Parameter;
import java.math.BigDecimal;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The rewrites that change no answer, only what a back end has to run.
class RewritingTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "filter(a, x -> x > 1.5)",
        "transform(a, x -> x * rate * 0.5)",
        "k = 2.0 OR k <=> 2.5 OR k IN (1.0, 2.5) OR array_contains(a, 3.0)",
        "rate * IF(p, 0.5, IF(k > 0, k, 1.25))",
        "rate * array(0.5, 0.25)[k] * greatest(coalesce(k, 0.5), 0.25)",
        "filter(a, x -> x > :share AND x * rate < :share)"
      })
  void aDecimalConstantLeavesNoDecimalWork(String select) {
    nodes(Sql.resolve(select).outputs().getFirst().expr())
        .filter(node -> !(node instanceof Parameter))
        .forEach(node -> assertFalse(Types.leaf(node.type()) instanceof Decimal, node::toString));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "zip_with(a, a, (x, y) -> x * y)",
        "arrays_zip(a, array(k)).a",
        "array_remove(array_compact(a), k)",
        "array_sort(a, (x, y) -> y - x)",
        "map_values(transform_values(map_filter(:counts, (key, n) -> n > 0), (key, n) -> n * k))",
        "size(:counts) + int(map_contains_key(:counts, k))",
        "transform(a, x -> IF(x > 0, try_add(x, k), raise_error('negative')))"
      })
  void needsOnlyIntrinsics(String select) {
    nodes(Sql.resolve(select).outputs().getFirst().expr())
        .forEach(
            node -> {
              if (node instanceof Call call) {
                assertNotNull(call.overload().intrinsic(), call.overload().name());
              }
            });
  }

  @Test
  @Timeout(value = 60, threadMode = ThreadMode.SEPARATE_THREAD)
  void aSharedChoiceOfDecimalsIsNotCopied() {
    StringBuilder select = new StringBuilder("IF(p, 0.5, 1.5) AS w0");
    for (int i = 0; i < 200; i++) {
      select.append(", IF(k > %d, w%d, -w%d) AS w%d".formatted(i, i, i, i + 1));
    }
    assertEquals(new BigDecimal("-1.0"), Sql.value(select.toString(), "w200 * 2"));
  }

  private static Stream<Expr> nodes(Expr expr) {
    Stream<Expr> children =
        switch (expr) {
          case Call call -> call.arguments().stream();
          case Coalesce coalesce -> coalesce.operands().stream();
          case Logical logical -> Stream.of(logical.left(), logical.right());
          case In in -> Stream.concat(Stream.of(in.value()), in.candidates().stream());
          case Case choice ->
              Stream.concat(
                  choice.branches().stream()
                      .flatMap(when -> Stream.of(when.condition(), when.result())),
                  Stream.of(choice.otherwise()));
          case HigherOrder function ->
              Stream.concat(
                  function.arguments().stream(), function.lambdas().stream().map(Lambda::body));
          default -> Stream.empty();
        };
    return Stream.concat(Stream.of(expr), children.flatMap(RewritingTest::nodes));
  }
}
