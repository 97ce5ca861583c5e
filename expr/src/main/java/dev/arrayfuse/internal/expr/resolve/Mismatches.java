package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.cast.CastRules;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Words the type errors.
final class Mismatches {
  private static final String PREFIX = "DATATYPE_MISMATCH.";
  static final String UNEXPECTED_INPUT = PREFIX + "UNEXPECTED_INPUT_TYPE";

  private Mismatches() {}

  static SqlException input(
      String subject, String expected, DataType actual, Span span, @Nullable String example) {
    return Diagnostics.error(
        UNEXPECTED_INPUT,
        span,
        subject + " must be " + expected + ", not " + actual.sql() + ".",
        example == null ? hint(List.of(actual)) : "write it as in " + example + ".");
  }

  static String argument(int index, String function) {
    return "Argument " + (index + 1) + " of `" + function + "`";
  }

  static SqlException different(
      String subclass, String subject, Collection<DataType> types, Span span) {
    String message = subject + " have no common type: " + list(types) + ".";
    return Diagnostics.error(PREFIX + subclass, span, message, hint(types));
  }

  static SqlException cast(DataType from, DataType to, Mode mode, Span span) {
    String message = "Cannot cast " + from.sql() + " to " + to.sql() + ".";
    boolean isOfDays =
        (from == Simple.DATE && Types.isNumeric(to))
            || (Types.isNumeric(from) && to == Simple.DATE);
    if (mode != Mode.LEGACY && isOfDays) {
      String hint = "count days since 1970 with unix_date and date_from_unix_date.";
      return Diagnostics.error(PREFIX + "CAST_WITH_FUNC_SUGGESTION", span, message, hint);
    }
    if (mode == Mode.ANSI && CastRules.allows(from, to, Mode.LEGACY)) {
      return Diagnostics.error(
          PREFIX + "CAST_WITH_CONF_SUGGESTION",
          span,
          message,
          "it is allowed with ANSI mode off: --no-ansi, or Options.withAnsi(false).");
    }
    String hint = from instanceof Array ? "an array is cast as in CAST(a AS ARRAY<DOUBLE>)." : null;
    return Diagnostics.error(PREFIX + "CAST_WITHOUT_SUGGESTION", span, message, hint);
  }

  static SqlException unordered(String function, DataType type, Span span) {
    return Diagnostics.error(
        PREFIX + "INVALID_ORDERING_TYPE",
        span,
        "`"
            + function
            + "` cannot compare values of type "
            + type.sql()
            + ", since maps have no order.",
        "compare sort_array(map_entries(m)) instead.");
  }

  static SqlException operands(String operator, Takes takes, DataType actual, Span span) {
    return wrongOperands("BINARY_OP_WRONG_TYPE", operator, takes, List.of(actual), span);
  }

  static SqlException unfitOperands(String operator, Takes takes, List<DataType> types, Span span) {
    return wrongOperands("BINARY_OP_DIFF_TYPES", operator, takes, types, span);
  }

  private static SqlException wrongOperands(
      String subclass, String operator, Takes takes, List<DataType> types, Span span) {
    String message =
        "Each operand of `%s` must be %s; found %s."
            .formatted(operator, takes.description(), list(types));
    return Diagnostics.error(PREFIX + subclass, span, message, hint(types));
  }

  private static String list(Collection<DataType> types) {
    return types.stream().map(DataType::sql).collect(Collectors.joining(" and "));
  }

  private static String hint(Collection<DataType> types) {
    return types.stream().anyMatch(Array.class::isInstance)
        ? "to work on an array's elements, write transform(a, x -> ...)."
        : "convert with CAST(x AS type).";
  }
}
