package dev.arrayfuse.internal.expr.function.text;

import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING;

import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.Logical;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRule;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Operand;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// `LIKE` and its relatives. The matcher reads the pattern as it is, so it compiles and allocates
/// nothing.
final class Likes {
  private static final String ESCAPE_AT_END = "INVALID_FORMAT.ESC_AT_THE_END";
  private static final String ESCAPE_IN_MIDDLE = "INVALID_FORMAT.ESC_IN_THE_MIDDLE";

  private static final Text BACKSLASH = Text.of("\\");
  private static final Pattern SIMPLE = Pattern.compile("([^_%]*+)(%*+)([^_%]*+)(%*+)");

  private Likes() {}

  static void addTo(FunctionTable table) {
    Operand pattern = STRING.like("'a%'", "'%b'", "'%ab%'", "'a%b'", "'_%'", "'%é_'", "''");
    Signature test = Returns.BOOLEAN.from(STRING, pattern, STRING.among("'/'")).atLeast(2);
    table.addWritten("like", "s LIKE pattern [ESCAPE 'c']", test, Likes::build).inSpark("Like");
    table.addWritten("ilike", "s ILIKE pattern [ESCAPE 'c']", test, Likes::build);
    for (String operator : List.of("like", "ilike")) {
      table.addSyntax(operator.concat(" any"), quantified(operator, false));
      table.addSyntax(operator.concat(" all"), quantified(operator, true));
    }
  }

  static boolean like(TextView value, TextView written, TextView escape, Outcome outcome) {
    TextView text = Utf8.repaired(value);
    TextView pattern = Utf8.repaired(written);
    if (!isWellFormed(pattern, escape, outcome)) {
      return false;
    }
    int textEnd = text.length();
    int patternEnd = pattern.length();
    // Only the last `%` is ever tried again: it can take whatever an earlier one could.
    int retryPattern = -1;
    int retryText = 0;
    int next = 0;
    int offset = 0;
    while (offset < textEnd || next < patternEnd) {
      boolean isEscaped = next < patternEnd && isEscape(pattern, next, escape);
      int start = isEscaped ? next + escape.length() : next;
      int wildcard = isEscaped || next == patternEnd ? 0 : pattern.byteAt(next);
      if (wildcard == '%') {
        retryPattern = ++next;
        retryText = offset;
      } else if (offset < textEnd
          && start < patternEnd
          && (wildcard == '_' || isSameCharacter(text, offset, pattern, start))) {
        offset = Utf8.next(text, offset);
        next = Utf8.next(pattern, start);
      } else if (retryPattern < 0 || offset == textEnd) {
        return false;
      } else {
        Interrupts.check();
        retryText = Utf8.next(text, retryText);
        offset = retryText;
        next = retryPattern;
      }
    }
    return true;
  }

  private static Expr build(CallBuilder call, List<Expr> arguments) {
    Expr text = call.to(Takes.STRING, 0, arguments.get(0));
    Expr pattern = call.to(Takes.STRING, 1, arguments.get(1));
    if (call.name().equals("ilike")) {
      text = call.call("lower", text);
      pattern = call.call("lower", pattern);
    }
    Text escape = arguments.size() == 2 ? BACKSLASH : escapeCharacter(call, arguments.get(2));
    if (CallRules.constantOrNull(call, pattern) instanceof Text constant
        && !Substrings.contains(constant, escape)
        && Utf8.isValid(constant)) {
      Expr simple = withoutWildcards(call, text, constant.toString());
      if (simple != null) {
        return simple;
      }
    }
    Implementation like = method(Likes::like);
    return call.link(like, Simple.BOOLEAN, text, pattern, new Literal(escape, Simple.STRING));
  }

  private static Text escapeCharacter(CallBuilder call, Expr argument) {
    if (argument instanceof Literal(Text text, _) && text.toString().length() == 1) {
      return text;
    }
    throw call.error("INVALID_ESCAPE_CHAR", "The escape must be a constant of one character.");
  }

  /// A pattern with wildcards only at its ends, or in one place, is a comparison of bytes.
  private static @Nullable Expr withoutWildcards(CallBuilder call, Expr text, String pattern) {
    Matcher parts = SIMPLE.matcher(pattern);
    if (!parts.matches()) {
      return null;
    }
    Literal head = CallRules.string(parts.group(1));
    Literal tail = CallRules.string(parts.group(3));
    if (parts.group(2).isEmpty()) {
      return call.call("=", text, head);
    }
    if (parts.group(3).isEmpty()) {
      return call.call("startswith", text, head);
    }
    boolean isOpenEnded = !parts.group(4).isEmpty();
    if (parts.group(1).isEmpty()) {
      return call.call(isOpenEnded ? "contains" : "endswith", text, tail);
    }
    if (isOpenEnded) {
      return null;
    }
    Literal least = CallRules.integer(Text.of(parts.group(1) + parts.group(3)).length());
    return new Logical(
        true,
        call.call(">=", call.call("octet_length", text), least),
        new Logical(true, call.call("startswith", text, head), call.call("endswith", text, tail)));
  }

  private static CallRule quantified(String operator, boolean isAll) {
    return (call, arguments) ->
        join(
            isAll,
            arguments.stream()
                .skip(1)
                .map(pattern -> call.call(operator, arguments.getFirst(), pattern))
                .toList());
  }

  /// Halves the list, so that a long one makes no deep tree.
  private static Expr join(boolean isAnd, List<Expr> tests) {
    int half = tests.size() / 2;
    return half == 0
        ? tests.getFirst()
        : new Logical(
            isAnd,
            join(isAnd, tests.subList(0, half)),
            join(isAnd, tests.subList(half, tests.size())));
  }

  private static boolean isWellFormed(TextView pattern, TextView escape, Outcome outcome) {
    int end = pattern.length();
    for (int i = 0; i < end; i = Utf8.next(pattern, i)) {
      if (isEscape(pattern, i, escape)) {
        i += escape.length();
        boolean isLast = i == end;
        if (isLast
            || (pattern.byteAt(i) != '%'
                && pattern.byteAt(i) != '_'
                && !isEscape(pattern, i, escape))) {
          outcome.fail(
              isLast ? ESCAPE_AT_END : ESCAPE_IN_MIDDLE,
              "In the pattern '%s', the escape character must precede `%%`, `_` or itself.",
              pattern);
          return false;
        }
      }
    }
    return true;
  }

  private static boolean isEscape(TextView pattern, int offset, TextView escape) {
    return pattern.byteAt(offset) == escape.byteAt(0) && Utf8.matchesAt(pattern, offset, escape);
  }

  private static boolean isSameCharacter(TextView a, int i, TextView b, int j) {
    return a.byteAt(i) == b.byteAt(j)
        && (a.byteAt(i) >= 0 || Utf8.matchesAt(a, i, b, j, Utf8.next(b, j)));
  }
}
