package dev.arrayfuse.internal.expr.eval;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Expr.Case;
import dev.arrayfuse.internal.expr.Expr.Coalesce;
import dev.arrayfuse.internal.expr.Expr.Column;
import dev.arrayfuse.internal.expr.Expr.HigherOrder;
import dev.arrayfuse.internal.expr.Expr.In;
import dev.arrayfuse.internal.expr.Expr.Lambda;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.Logical;
import dev.arrayfuse.internal.expr.Expr.Parameter;
import dev.arrayfuse.internal.expr.Expr.RowNumber;
import dev.arrayfuse.internal.expr.Expr.Variable;
import dev.arrayfuse.internal.expr.Expr.When;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.Overload;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.expr.function.order.Comparisons;
import dev.arrayfuse.internal.expr.function.order.Sorter;
import dev.arrayfuse.internal.expr.function.table.RecordedOutcome;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Evaluates expressions on one row, in Spark's order. Values are as in [Literal].
///
/// A node is evaluated again only when a lambda parameter that it read has changed, so shared
/// subexpressions cost nothing more. An evaluator is for one thread at a time; a deep expression
/// continues on a [Stacks] thread, from which the columns are then read.
public final class Evaluator {

  /// One application of a lambda.
  private static final class Frame {
    final int level;
    boolean isLive = true;

    Frame(int level) {
      this.level = level;
    }
  }

  /// A set of frames, innermost first. Null is the empty set.
  private record Reads(Frame frame, @Nullable Reads outer) {
    static @Nullable Reads union(@Nullable Reads a, @Nullable Reads b) {
      if (a == null || b == null) {
        return a == null ? b : a;
      }
      if (a.frame.level < b.frame.level) {
        return union(b, a);
      }
      return new Reads(a.frame, union(a.outer, a.frame.level == b.frame.level ? b.outer : b));
    }
  }

  /// A value, and the frames whose parameters it depends on.
  private record Known(@Nullable Object value, @Nullable Reads reads) {
    boolean stillHolds() {
      return reads == null || reads.frame().isLive;
    }
  }

  private final IntFunction<@Nullable Object> columns;
  private final IntFunction<@Nullable Object> parameters;
  private final long rowNumber;
  private final IdentityHashMap<Expr, Known> known = new IdentityHashMap<>();
  private final Map<Integer, Known> variables = new HashMap<>();

  /// How many lambdas are being applied.
  private int level;

  /// What the node being evaluated has read so far.
  private @Nullable Reads reads;

  private int depth;

  /// Makes an evaluator for one row.
  ///
  /// @param columns gives the row's value of a column, by index
  /// @param parameters gives a parameter's value, by index
  public Evaluator(
      IntFunction<@Nullable Object> columns, IntFunction<@Nullable Object> parameters) {
    this(columns, parameters, 0);
  }

  /// The same, for a row that is not the first.
  public Evaluator(
      IntFunction<@Nullable Object> columns,
      IntFunction<@Nullable Object> parameters,
      long rowNumber) {
    this.rowNumber = rowNumber;
    this.columns = columns;
    this.parameters = parameters;
  }

  /// The value of `expr` on this row. Throws a `SqlException` where Spark would raise an error.
  public @Nullable Object evaluate(Expr expr) {
    if (expr instanceof Literal literal) {
      return literal.value();
    }
    Known result = expr instanceof Variable variable ? binding(variable) : recall(expr);
    reads = Reads.union(reads, result.reads());
    return result.value();
  }

  private Known binding(Variable variable) {
    return Objects.requireNonNull(variables.get(variable.id()), "unbound lambda parameter");
  }

  private Known recall(Expr expr) {
    Known result = known.get(expr);
    if (result != null && result.stillHolds()) {
      return result;
    }
    Interrupts.check();
    Reads outerReads = reads;
    reads = null;
    try {
      Object value =
          ++depth == Stacks.SHALLOW
              ? Stacks.<@Nullable Object>deep(() -> compute(expr))
              : compute(expr);
      result = new Known(value, reads);
    } finally {
      depth--;
      // What a failure has read counts too, for the sake of whatever catches it.
      reads = Reads.union(outerReads, reads);
    }
    known.put(expr, result);
    return result;
  }

  private @Nullable Object compute(Expr expr) {
    return switch (expr) {
      case Literal _, Variable _ -> evaluate(expr);
      case Column column -> columns.apply(column.index());
      case Parameter parameter -> parameters.apply(parameter.index());
      case RowNumber _ -> rowNumber;
      case Call call -> call(call);
      case Case conditional -> choose(conditional);
      case Coalesce coalesce -> coalesce(coalesce);
      case Logical logical -> logical(logical);
      case In in -> in(in);
      case HigherOrder function -> higherOrder(function);
    };
  }

  private @Nullable Object call(Call call) {
    Overload overload = call.overload();
    if (overload.nullRule() == NullRule.CATCH) {
      return attempt(call.arguments().getFirst());
    }
    int count = call.arguments().size();
    boolean divisorFirst = overload.nullRule() == NullRule.DIVISOR_FIRST;
    @Nullable Object[] values = new Object[count];
    for (int step = 0; step < count; step++) {
      int index = divisorFirst ? count - 1 - step : step;
      Object value = evaluate(call.arguments().get(index));
      if (value == null && overload.nullRule() != NullRule.ACCEPT) {
        return null;
      }
      if (divisorFirst && step == 0 && overload.mode() != Mode.ANSI && isZero(value)) {
        return null;
      }
      values[index] = value;
    }
    RecordedOutcome report = new RecordedOutcome();
    Object result = overload.call(values, report);
    if (overload.mode() != Mode.TRY) {
      report.raiseFailure(call.span());
    }
    return report.hasValue() ? result : null;
  }

  private @Nullable Object attempt(Expr expr) {
    try {
      return evaluate(expr);
    } catch (SqlException failure) {
      return null;
    }
  }

  private static boolean isZero(@Nullable Object value) {
    return value instanceof BigDecimal decimal
        ? decimal.signum() == 0
        : value instanceof Number number && number.doubleValue() == 0;
  }

  private @Nullable Object choose(Case conditional) {
    for (When branch : conditional.branches()) {
      if (is(true, evaluate(branch.condition()))) {
        return evaluate(branch.result());
      }
    }
    return evaluate(conditional.otherwise());
  }

  private @Nullable Object coalesce(Coalesce coalesce) {
    for (Expr operand : coalesce.operands()) {
      Object value = evaluate(operand);
      if (value != null) {
        return value;
      }
    }
    return null;
  }

  private @Nullable Object logical(Logical logical) {
    boolean decisive = !logical.isAnd();
    Object left = evaluate(logical.left());
    if (is(decisive, left)) {
      return decisive;
    }
    Object right = evaluate(logical.right());
    return left == null && !is(decisive, right) ? null : right;
  }

  private @Nullable Object in(In in) {
    Object value = evaluate(in.value());
    if (value == null) {
      return null;
    }
    boolean sawNull = false;
    for (Expr candidate : in.candidates()) {
      Object other = evaluate(candidate);
      if (Comparisons.compare(value, other) == 0) {
        return true;
      }
      sawNull |= other == null;
    }
    return sawNull ? null : false;
  }

  private @Nullable Object higherOrder(HigherOrder function) {
    if (!(evaluate(function.arguments().getFirst()) instanceof List<?> array)) {
      return null;
    }
    Lambda lambda = function.lambdas().getFirst();
    return switch (function.kind()) {
      case TRANSFORM -> transform(array, lambda);
      case FILTER -> filter(array, lambda);
      case EXISTS -> search(array, lambda, true);
      case FORALL -> search(array, lambda, false);
      case AGGREGATE -> aggregate(array, function);
      case SORT -> sort(array, lambda, function.span());
    };
  }

  private List<?> sort(List<?> array, Lambda comparator, Span span) {
    Sorter sorter = new Sorter(array);
    for (int pairs = 0; !sorter.isDone(); pairs++) {
      sorter.answer(
          (Integer)
              Objects.requireNonNull(apply(comparator, sorter.left(), sorter.right(), pairs)));
    }
    RecordedOutcome report = new RecordedOutcome();
    List<?> sorted = sorter.result(report);
    report.raiseFailure(span);
    return sorted;
  }

  private List<?> transform(List<?> array, Lambda lambda) {
    List<@Nullable Object> results = new ArrayList<>(array.size());
    for (int i = 0; i < array.size(); i++) {
      results.add(apply(lambda, array.get(i), i));
    }
    return results;
  }

  private List<?> filter(List<?> array, Lambda lambda) {
    List<@Nullable Object> kept = new ArrayList<>();
    for (int i = 0; i < array.size(); i++) {
      Object element = array.get(i);
      if (is(true, apply(lambda, element, i))) {
        kept.add(element);
      }
    }
    return kept;
  }

  private @Nullable Object search(List<?> array, Lambda lambda, boolean decisive) {
    boolean sawNull = false;
    for (int i = 0; i < array.size(); i++) {
      Object verdict = apply(lambda, array.get(i), i);
      if (is(decisive, verdict)) {
        return decisive;
      }
      sawNull |= verdict == null;
    }
    return sawNull ? null : !decisive;
  }

  private @Nullable Object aggregate(List<?> array, HigherOrder function) {
    List<Lambda> lambdas = function.lambdas();
    Object state = evaluate(function.arguments().get(1));
    for (int i = 0; i < array.size(); i++) {
      state = apply(lambdas.getFirst(), state, array.get(i), i);
    }
    return lambdas.size() == 1 ? state : apply(lambdas.get(1), state, null);
  }

  private @Nullable Object apply(Lambda lambda, @Nullable Object first, @Nullable Object second) {
    return apply(lambda, first, second, 0);
  }

  private @Nullable Object apply(
      Lambda lambda, @Nullable Object first, @Nullable Object second, int third) {
    Interrupts.check();
    Frame frame = new Frame(++level);
    Reads own = new Reads(frame, null);
    List<Variable> names = lambda.parameters();
    for (int i = 0; i < names.size(); i++) {
      variables.put(
          names.get(i).id(),
          new Known(i == 0 ? first : i == 1 ? second : Integer.valueOf(third), own));
    }

    try {
      return evaluate(lambda.body());
    } finally {
      level--;
      frame.isLive = false;
      if (reads != null && !reads.frame().isLive) {
        reads = reads.outer();
      }
    }
  }

  private static boolean is(boolean expected, @Nullable Object value) {
    return value instanceof Boolean truth && truth == expected;
  }
}
