package dev.arrayfuse.internal.expr.function.collection;

import static dev.arrayfuse.internal.expr.function.table.Conditions.NON_FOLDABLE_INPUT;
import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.ANY;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Matches;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.number.Decimals;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRule;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The functions that probe a lookup table. A key matches where Spark's `=` is true.
public final class LookupFunctions {
  /// The table that the samples of these functions name.
  public static final String SAMPLE_TABLE = "table";

  private static final DataType TABLE = new DataType.Opaque("LOOKUP TABLE");

  private LookupFunctions() {}

  public static void addTo(FunctionTable table) {
    Signature probe = Returns.OTHER.from(STRING.among("'" + SAMPLE_TABLE + "'"), ANY);
    Implementation first = method(LookupFunctions::first).lowersTo(Intrinsic.LOOKUP);
    Implementation all = method(LookupFunctions::all).lowersTo(Intrinsic.LOOKUP_ALL);
    table.add("lookup", "'table', key", probe, probing(first, value -> value));
    table.add("lookup_all", "'table', key", probe, probing(all, DataType.Array::new));
  }

  private static CallRule probing(Implementation method, UnaryOperator<DataType> result) {
    return (call, arguments) -> {
      Matches table = named(call, arguments.getFirst());
      Expr key = key(call, arguments.getLast(), table.keyType());
      return call.link(
          method.nulls(NullRule.ACCEPT),
          result.apply(table.valueType()),
          new Literal(table, TABLE),
          key);
    };
  }

  static @Nullable Object first(Object table, @Nullable Object key, Outcome outcome) {
    List<?> found = key == null ? List.of() : ((Matches) table).find(key, 1);
    return Lists.result(found.isEmpty() ? null : found.getFirst(), outcome);
  }

  static List<?> all(Object table, @Nullable Object key) {
    return key == null ? List.of() : ((Matches) table).find(key, Integer.MAX_VALUE);
  }

  private static Matches named(CallBuilder call, Expr name) {
    Literal constant = name.type() == Simple.STRING ? call.constant(name) : null;
    if (constant == null || !(constant.value() instanceof Text text)) {
      throw call.error(
          NON_FOLDABLE_INPUT,
          "The first argument of `%s` must be a table's name in quotes, as in %1$s('prices', id)."
              .formatted(call.name()));
    }
    Map<String, Matches> tables = call.lookups();
    Matches table = tables.get(text.toString());
    if (table == null) {
      String nearest = Diagnostics.didYouMean(text.toString(), tables.keySet());
      throw Diagnostics.error(
          "UNRESOLVED_LOOKUP",
          call.span(),
          "No lookup table is named " + Diagnostics.quote(text.toString()) + ".",
          nearest != null ? nearest : "add it with Options.withLookup, or --lookup NAME=FILE.");
    }
    return table;
  }

  /// The key as the table holds its own. Where `=` would widen the table's instead, a key that does
  /// not survive the way back matches nothing.
  private static Expr key(CallBuilder call, Expr key, DataType held) {
    if (key.type() == Simple.VOID || key.type().equals(held)) {
      return call.cast(key, held);
    }
    if (!(call.call("=", key, call.variable(held)) instanceof Expr.Call equality)) {
      return new Literal(null, held);
    }
    Expr widened = equality.arguments().getFirst();
    DataType common = widened.type();
    if (common.equals(held) || (Types.isInteger(common) && Types.isInteger(held))) {
      return widened;
    }
    if (!keepsApart(held, common)) {
      throw call.error(
          "DATATYPE_MISMATCH.LOOKUP_KEY_TYPE",
          "The table's keys are %s, and would have to become %s to meet this one. Cast it to %1$s."
              .formatted(held.sql(), common.sql()));
    }
    Expr narrowed = call.cast(widened, held, Mode.TRY);
    Expr survives = call.call("=", widened, call.cast(narrowed, common));
    return new Expr.Case(List.of(new Expr.When(survives, narrowed)), new Literal(null, held));
  }

  /// Whether the cast gives different values for any two different keys, and has an exact inverse.
  private static boolean keepsApart(DataType from, DataType to) {
    if (Types.isNested(from)) {
      return Types.pairwise(from, to, LookupFunctions::keepsApart);
    }
    if (from.equals(to) || from == Simple.VOID) {
      return true;
    }
    if (Types.isInteger(from) || from instanceof DataType.Decimal) {
      DataType.Decimal digits = Decimals.holding(from);
      return to instanceof DataType.Decimal wider
          ? Decimals.holds(wider, digits)
          : Types.isInteger(to)
              || (to == Simple.DOUBLE && digits.precision() <= Decimals.DOUBLE_DIGITS);
    }
    return (from == Simple.FLOAT && to == Simple.DOUBLE)
        || (from == Simple.DATE && Types.isTimestamp(to))
        || (from instanceof DataType.Interval && to instanceof DataType.Interval);
  }
}
