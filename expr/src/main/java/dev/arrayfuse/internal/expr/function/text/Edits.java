package dev.arrayfuse.internal.expr.function.text;

import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.INT;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING_OR_BINARY;

import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextBuilder;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.Conditions;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Operand;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.function.table.Site;
import java.util.ArrayList;
import java.util.List;

/// The string functions that measure or make changes character by character.
final class Edits {
  private static final ThreadLocal<int[]> SHORT_ROW = ThreadLocal.withInitial(() -> new int[1024]);
  private static final Text COMMA = Text.of(",");

  private Edits() {}

  static void addTo(FunctionTable table) {
    Signature distance =
        Returns.INT.from(STRING, STRING, CallRules.COUNT.orElse(Integer.MAX_VALUE));
    table.add("levenshtein", "s, other[, threshold]", distance, method(Edits::levenshtein));
    Signature overlay = Returns.FIRST.from(STRING_OR_BINARY, STRING_OR_BINARY, INT, INT.orElse(-1));
    table.add("overlay", "s PLACING part FROM start [FOR length]", overlay, method(Edits::overlay));
    table.add("find_in_set", "s, list", Returns.INT.from(STRING, STRING), method(Edits::findInSet));
    Operand character = STRING.among("'*'", "NULL", "'é'");
    Signature mask =
        Returns.STRING.from(STRING, character, character, character, character).atLeast(1);
    table
        .add("mask", "s[, upper[, lower[, digit[, other]]]]", mask, Edits::masking)
        .inSpark("Mask");
    table.add(
        "elt",
        "position, s, ...",
        Returns.STRING.from(CallRules.COUNT, STRING, STRING).atLeast(2).orMore(),
        Edits::choosing);
  }

  /// -1 if it is more than the threshold.
  static int levenshtein(TextView left, TextView right, int threshold) {
    int columns = Substrings.length(right);
    if (Math.abs(Substrings.length(left) - columns) > threshold) {
      return -1;
    }
    int[] row = columns < SHORT_ROW.get().length ? SHORT_ROW.get() : new int[columns + 1];
    for (int column = 0; column <= columns; column++) {
      row[column] = column;
    }
    for (int at = 0, end; at < left.length(); at = end) {
      Interrupts.check();
      end = Utf8.next(left, at);
      int diagonal = row[0]++;
      int least = row[0];
      for (int column = 1, offset = 0;
          column <= columns;
          column++, offset = Utf8.next(right, offset)) {
        boolean isSame =
            left.byteAt(at) == right.byteAt(offset)
                && (end - at == 1 || Utf8.matchesAt(right, offset, left, at, end));
        int cost =
            Math.min(diagonal + (isSame ? 0 : 1), Math.min(row[column], row[column - 1]) + 1);
        diagonal = row[column];
        row[column] = cost;
        least = Math.min(least, cost);
      }
      if (least > threshold) {
        return -1;
      }
    }
    return row[columns] > threshold ? -1 : row[columns];
  }

  static TextView overlay(
      Site site, TextView text, TextView part, int position, int length, Outcome outcome) {
    int replaced =
        length >= 0
            ? length
            : site.result() == Simple.BINARY ? part.length() : Substrings.length(part);
    long head = Substrings.range(site, text, 1, position - 1);
    long tail = Substrings.range(site, text, position + replaced, Integer.MAX_VALUE);
    return Strings.isTooLarge((long) text.length() + part.length(), outcome)
        ? Text.EMPTY
        : outcome
            .newText()
            .append(text, 0, (int) head)
            .append(part)
            .append(text, (int) (tail >>> Integer.SIZE), (int) tail)
            .finish();
  }

  static int findInSet(TextView wanted, TextView list) {
    for (int start = 0, position = 1; start <= list.length(); position++) {
      int comma = Utf8.find(list, COMMA, start);
      int end = comma < 0 ? list.length() : comma;
      if (end - start == wanted.length() && Utf8.matchesAt(list, start, wanted)) {
        return position;
      }
      start = end + 1;
    }
    return 0;
  }

  /// A replacement of -1 keeps the character.
  static TextView mask(
      TextView written, int upper, int lower, int digit, int other, Outcome outcome) {
    TextView text = Utf8.repaired(written);
    TextBuilder masked = outcome.newText();
    for (int at = 0;
        at < text.length() && !Strings.isTooLarge(masked.length(), outcome);
        at = Utf8.next(text, at)) {
      int character = Utf8.codePoint(text, at);
      int replacement =
          switch (Character.getType(character)) {
            case Character.UPPERCASE_LETTER -> upper;
            case Character.LOWERCASE_LETTER -> lower;
            case Character.DECIMAL_DIGIT_NUMBER -> digit;
            default -> other;
          };
      masked.appendCharacter(replacement < 0 ? character : replacement);
    }
    return masked.finish();
  }

  private static Expr masking(CallBuilder call, List<Expr> arguments) {
    List<Expr> values = new ArrayList<>(List.of(call.exactly(STRING, 0, arguments.getFirst())));
    for (int absent : new int[] {'X', 'x', 'n', -1}) {
      int index = values.size();
      values.add(
          CallRules.integer(
              index < arguments.size()
                  ? character(call, call.exactly(STRING, index, arguments.get(index)))
                  : absent));
    }
    return call.link(method(Edits::mask), Simple.STRING, values);
  }

  private static int character(CallBuilder call, Expr argument) {
    if (!(CallRules.requireConstant(call, argument, "A mask's character") instanceof Text text)) {
      return -1;
    }
    if (Substrings.length(text) != 1) {
      throw call.error(
          "DATATYPE_MISMATCH.INPUT_SIZE_NOT_ONE",
          "A mask's character must be one character, or NULL.");
    }
    return Utf8.codePoint(text, 0);
  }

  private static Expr choosing(CallBuilder call, List<Expr> arguments) {
    Expr position = call.to(INT, 0, arguments.getFirst());
    Takes takes =
        arguments.stream().skip(1).allMatch(value -> value.type() == Simple.BINARY)
            ? Takes.BINARY
            : STRING;
    List<Expr.When> branches = new ArrayList<>();
    for (int i = 1; i < arguments.size(); i++) {
      branches.add(
          new Expr.When(
              call.call("=", position, CallRules.integer(i)), call.to(takes, i, arguments.get(i))));
    }
    return new Expr.Case(
        branches,
        call.mode() == Mode.ANSI
            ? call.link(
                method(Edits::outOfBounds),
                takes.preferred(),
                position,
                CallRules.integer(branches.size()))
            : new Literal(null, takes.preferred()));
  }

  static TextView outOfBounds(int position, int count, Outcome outcome) {
    if (position < 1 || position > count) {
      outcome.fail(
          Conditions.INVALID_ARRAY_INDEX,
          "The position %s is not between 1 and %s.",
          position,
          count);
    }
    return Text.EMPTY;
  }
}
