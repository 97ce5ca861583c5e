package dev.arrayfuse.internal.runtime.stream;

import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.ColumnException;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.View;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.columnar.scan.RowSummary;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.eval.Evaluator;
import dev.arrayfuse.internal.expr.function.order.Comparisons;
import dev.arrayfuse.internal.expr.resolve.Trees;
import dev.arrayfuse.internal.hof.arrow.Boxed;
import dev.arrayfuse.internal.runtime.bind.Arguments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Tells from a summary of some rows which values a filter can have on them.
final class FilterOutlook {
  /// Each is false only where that is certain.
  private record Outcomes(boolean mayBeTrue, boolean mayBeFalse) {
    static final Outcomes ANY = new Outcomes(true, true);
    static final Outcomes NULL = new Outcomes(false, false);

    Outcomes negated() {
      return new Outcomes(/* mayBeTrue= */ mayBeFalse, /* mayBeFalse= */ mayBeTrue);
    }

    Outcomes or(Outcomes other) {
      return new Outcomes(mayBeTrue || other.mayBeTrue, mayBeFalse && other.mayBeFalse);
    }
  }

  /// A column's bounds, with its extremes as values of the type that is compared. NaN is the
  /// greatest, as in Spark.
  private record Range(
      RowSummary.Bounds bounds, @Nullable Object least, @Nullable Object greatest) {}

  private final List<DataType.Field> columns;
  private final RowSummary rows;
  private final Workspace scratch;
  private final Evaluator evaluator;
  private final IdentityHashMap<Expr, Boolean> constants = new IdentityHashMap<>();
  private final IdentityHashMap<Expr, Outcomes> known = new IdentityHashMap<>();

  FilterOutlook(Projection projection, Arguments arguments, RowSummary rows, Workspace scratch) {
    this.columns = projection.columns();
    this.rows = rows;
    this.scratch = scratch;
    this.evaluator =
        new Evaluator(
            column -> boxed(requireNonNull(rows.constant(column)), columns.get(column).type(), 0),
            arguments::value,
            0);
  }

  /// Call it within `Stacks.withRoom`.
  boolean mayBeTrue(Expr filter) {
    return outcomes(filter).mayBeTrue;
  }

  private Outcomes outcomes(Expr test) {
    Outcomes outcomes = known.get(test);
    if (outcomes == null) {
      try {
        outcomes = find(test);
      } catch (SqlException | ColumnException _) {
        // The rows are read, and raise it themselves if they come to it.
        outcomes = Outcomes.ANY;
      }
      known.put(test, outcomes);
    }
    return outcomes;
  }

  private Outcomes find(Expr test) {
    if (isConstant(test)) {
      return evaluator.evaluate(test) instanceof Boolean truth
          ? new Outcomes(truth, !truth)
          : Outcomes.NULL;
    }
    return switch (test) {
      case Expr.Logical(boolean isAnd, Expr left, Expr right) ->
          isAnd
              ? outcomes(left).negated().or(outcomes(right).negated()).negated()
              : outcomes(left).or(outcomes(right));
      case Expr.In(Expr value, List<Expr> candidates) -> {
        Range range = rangeOf(value);
        yield candidates.stream()
            .map(candidate -> compare(Intrinsic.EQUAL, range, candidate))
            .reduce(Outcomes::or)
            .orElse(Outcomes.ANY);
      }
      case Expr.Call call when call.overload().intrinsic() != Intrinsic.FIELD -> ofCall(call);
      default -> compare(Intrinsic.EQUAL, rangeOf(test), new Expr.Literal(true, test.type()));
    };
  }

  private Outcomes ofCall(Expr.Call call) {
    Intrinsic test = call.overload().intrinsic();
    return switch (test) {
      case NOT -> outcomes(call.arguments().getFirst()).negated();
      case IS_NULL -> {
        RowSummary.Bounds bounds = boundsOf(call.arguments().getFirst(), List.of());
        yield bounds == null
            ? Outcomes.ANY
            : new Outcomes(bounds.mayHaveNull(), bounds.mayHaveValue());
      }
      case EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> {
        Expr left = call.arguments().getFirst();
        Expr right = call.arguments().getLast();
        yield isConstant(right)
            ? compare(test, rangeOf(left), right)
            : compare(mirrored(test), rangeOf(right), left);
      }
      case STARTS_WITH ->
          startsWith(rangeOf(call.arguments().getFirst()), call.arguments().getLast());
      case null, default -> Outcomes.ANY;
    };
  }

  private static Intrinsic mirrored(Intrinsic test) {
    return switch (test) {
      case LESS -> Intrinsic.GREATER;
      case LESS_OR_EQUAL -> Intrinsic.GREATER_OR_EQUAL;
      case GREATER -> Intrinsic.LESS;
      case GREATER_OR_EQUAL -> Intrinsic.LESS_OR_EQUAL;
      default -> test;
    };
  }

  private Outcomes compare(Intrinsic test, @Nullable Range range, Expr other) {
    if (range == null || !isConstant(other)) {
      return Outcomes.ANY;
    }
    Object value = evaluator.evaluate(other);
    if (value == null || !range.bounds.mayHaveValue()) {
      return Outcomes.NULL;
    }
    if (range.least == null || range.greatest == null) {
      return Outcomes.ANY;
    }
    int least = Comparisons.compare(range.least, value);
    int greatest = Comparisons.compare(range.greatest, value);
    return switch (test) {
      case LESS -> new Outcomes(least < 0, greatest >= 0);
      case LESS_OR_EQUAL -> new Outcomes(least <= 0, greatest > 0);
      case GREATER -> new Outcomes(greatest > 0, least <= 0);
      case GREATER_OR_EQUAL -> new Outcomes(greatest >= 0, least < 0);
      default -> new Outcomes(least <= 0 && greatest >= 0, least != 0 || greatest != 0);
    };
  }

  private Outcomes startsWith(@Nullable Range range, Expr prefix) {
    if (range != null && !range.bounds.mayHaveValue()) {
      return Outcomes.NULL;
    }
    if (range == null
        || !isConstant(prefix)
        || !(range.least instanceof Text least
            && range.greatest instanceof Text greatest
            && evaluator.evaluate(prefix) instanceof Text start)) {
      return Outcomes.ANY;
    }
    Text leastStart =
        Text.wrap(
            Arrays.copyOf(least.bytes(), Math.min(least.bytes().length, start.bytes().length)));
    return new Outcomes(leastStart.compareTo(start) <= 0 && greatest.compareTo(start) >= 0, true);
  }

  private @Nullable Range rangeOf(Expr value) {
    if (value instanceof Expr.Call cast
        && cast.overload().intrinsic() == Intrinsic.CAST
        && keepsOrder(cast.arguments().getFirst().type(), cast.type())) {
      Range inner = rangeOf(cast.arguments().getFirst());
      return inner == null
          ? null
          : new Range(inner.bounds, apply(cast, inner.least), apply(cast, inner.greatest));
    }
    RowSummary.Bounds bounds = boundsOf(value, List.of());
    Column extremes = bounds == null ? null : bounds.extremes();
    if (bounds == null || extremes == null) {
      return bounds == null ? null : new Range(bounds, null, null);
    }
    Object least = boxed(extremes, value.type(), 0);
    Object greatest = boxed(extremes, value.type(), 1);
    // Old writers let a NaN spoil both bounds.
    if (isNaN(least) || isNaN(greatest) || Comparisons.compare(least, greatest) > 0) {
      return new Range(bounds, null, null);
    }
    Object nan = value.type() == Simple.FLOAT ? (Object) Float.NaN : (Object) Double.NaN;
    return new Range(bounds, least, bounds.mayHaveNaN() ? nan : greatest);
  }

  private static boolean isNaN(@Nullable Object value) {
    return value instanceof Number number && Double.isNaN(number.doubleValue());
  }

  /// Whether a cast that does not fail on two values puts all those between them between its
  /// results.
  private static boolean keepsOrder(DataType from, DataType to) {
    boolean isExact = Types.isInteger(from) || from instanceof DataType.Decimal;
    return (to == Simple.DOUBLE && (isExact || from == Simple.FLOAT))
        || (isExact && to instanceof DataType.Decimal)
        || (Types.isInteger(from)
            && (to == Simple.BIGINT || (to == Simple.INT && from != Simple.BIGINT)));
  }

  private @Nullable Object apply(Expr.Call cast, @Nullable Object value) {
    List<Expr> arguments = new ArrayList<>(cast.arguments());
    arguments.set(0, new Expr.Literal(value, arguments.getFirst().type()));
    return evaluator.evaluate(new Expr.Call(cast.overload(), arguments, cast.span()));
  }

  private RowSummary.@Nullable Bounds boundsOf(Expr value, List<Integer> members) {
    if (value instanceof Expr.Call call
        && call.overload().intrinsic() == Intrinsic.FIELD
        && call.arguments().getLast() instanceof Expr.Literal(Integer ordinal, _)) {
      return boundsOf(
          call.arguments().getFirst(),
          Stream.concat(Stream.of(ordinal), members.stream()).toList());
    }
    return value instanceof Expr.Column column ? rows.bounds(column.index(), members) : null;
  }

  /// Whether all the rows give it one value. A lambda's variable passes, since only whole lambdas
  /// are evaluated.
  private boolean isConstant(Expr expr) {
    Boolean isConstant = constants.get(expr);
    if (isConstant == null) {
      isConstant =
          switch (expr) {
            case Expr.Column column -> rows.constant(column.index()) != null;
            case Expr.RowNumber _ -> false;
            case Expr.Call call when call.overload().intrinsic() == Intrinsic.USER -> false;
            default -> Trees.children(expr).stream().allMatch(this::isConstant);
          };
      constants.put(expr, isConstant);
    }
    return isConstant;
  }

  private @Nullable Object boxed(Column column, DataType type, int row) {
    return Boxed.get(View.of(column, Selection.range(0, column.count()), scratch), type, row);
  }
}
