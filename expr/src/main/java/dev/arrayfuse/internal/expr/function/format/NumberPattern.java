package dev.arrayfuse.internal.expr.function.format;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.function.number.Decimals;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.PatternCache;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A format of `to_number` and `to_char`, such as `S$9,999.00`.
///
/// @param groups the runs of digits before the point. One that starts with `0` has just that many.
/// @param fraction the digits after the point, or null if there is no point
record NumberPattern(
    String lead, boolean hasDollar, List<String> groups, @Nullable String fraction, String trail) {
  private static final String INVALID = "INVALID_FORMAT.";
  private static final Pattern SHAPE =
      Pattern.compile("(MI|S|)(\\$?)((?:[09]++(?:,[09]++)*+)?)(?:\\.([09]*+))?(MI|S|PR|)");
  private static final PatternCache<NumberPattern> PATTERNS =
      new PatternCache<>(NumberPattern::compile);

  /// Refuses a malformed one.
  static NumberPattern of(CallBuilder call, Text format) {
    PatternCache.Compiled<NumberPattern> compiled = PATTERNS.compile(format);
    if (compiled.value() == null) {
      throw call.error(compiled.condition(), compiled.problem());
    }
    return compiled.value();
  }

  DataType.Decimal type() {
    return new DataType.Decimal(wholeDigits() + scale(), scale());
  }

  private int wholeDigits() {
    return groups.stream().mapToInt(String::length).sum();
  }

  private int scale() {
    return fraction == null ? 0 : fraction.length();
  }

  static @Nullable BigDecimal parse(TextView text, Text format, Outcome outcome) {
    NumberPattern pattern = PATTERNS.get(format, outcome);
    BigDecimal number = pattern == null ? null : pattern.new Reader(text.toString()).number();
    if (number == null) {
      outcome.fail(
          INVALID + "MISMATCH_INPUT",
          "'%s' does not fit the format '%s'. Use try_to_number to get NULL instead.",
          text,
          format);
    }
    return number;
  }

  private final class Reader {
    private final String text;
    private final StringBuilder digits = new StringBuilder();
    private int position;

    Reader(String text) {
      this.text = text;
    }

    @Nullable BigDecimal number() {
      boolean opens = trail.equals("PR") && accept('<');
      boolean isNegative = sign(lead);
      if ((hasDollar && !accept('$') && position < text.length())
          || (!groups.isEmpty() && !readGroups(groups))) {
        return null;
      }
      boolean hasPoint = fraction != null && accept('.');
      int whole = digits.length();
      if (fraction != null && !fraction.isEmpty() && !readGroups(List.of("9".repeat(scale())))) {
        return null;
      }
      isNegative ^= sign(trail) ^ opens;
      if (opens != (trail.equals("PR") && accept('>'))
          || position < text.length()
          || digits.isEmpty()) {
        return null;
      }
      BigDecimal number =
          new BigDecimal(new BigInteger(digits.toString()), hasPoint ? digits.length() - whole : 0)
              .setScale(scale());
      return isNegative ? number.negate() : number;
    }

    /// Whether it has read a minus.
    private boolean sign(String kind) {
      return kind.equals("S") ? !accept('+') && accept('-') : kind.equals("MI") && accept('-');
    }

    /// Groups are matched from the right, and white space among them is ignored.
    private boolean readGroups(List<String> expected) {
      List<Integer> sizes = new ArrayList<>(List.of(0));
      for (; position < text.length(); position++) {
        char next = text.charAt(position);
        if (next == ',') {
          sizes.add(0);
        } else if (Character.isDigit(next)) {
          digits.append(next);
          sizes.set(sizes.size() - 1, sizes.getLast() + 1);
        } else if (!Character.isWhitespace(next)) {
          break;
        }
      }
      boolean fits = sizes.size() <= expected.size();
      for (int i = 0; fits && i < expected.size(); i++) {
        String group = expected.reversed().get(i);
        int size = i < sizes.size() ? sizes.reversed().get(i) : 0;
        fits = group.charAt(0) == '0' ? size == group.length() : size <= group.length();
      }
      return fits;
    }

    private boolean accept(char expected) {
      boolean matches = position < text.length() && text.charAt(position) == expected;
      position += matches ? 1 : 0;
      return matches;
    }
  }

  static Text format(BigDecimal number, Text format, Outcome outcome) {
    NumberPattern pattern = PATTERNS.get(format, outcome);
    return pattern == null ? Text.EMPTY : Text.of(pattern.write(number));
  }

  /// A number with too many digits on either side has `#` for all of them.
  private String write(BigDecimal number) {
    boolean isNegative = number.signum() < 0;
    BigDecimal size = number.abs().stripTrailingZeros();
    String whole = size.compareTo(BigDecimal.ONE) < 0 ? "" : size.toBigInteger().toString();
    boolean fits = whole.length() <= wholeDigits() && size.scale() <= scale();
    String before =
        fits ? " ".repeat(wholeDigits() - whole.length()) + whole : "#".repeat(wholeDigits());
    StringBuilder text = new StringBuilder(trail.equals("PR") && isNegative ? "<" : "");
    writeSign(text, lead, isNegative);
    text.append(hasDollar ? "$" : "");
    int next = 0;
    for (String group : groups) {
      if (next > 0) {
        appendAfterSpaces(text, Character.isDigit(text.charAt(text.length() - 1)) ? ',' : ' ');
      }
      for (int end = next + group.length(); next < end; next++) {
        appendAfterSpaces(
            text, before.charAt(next) == ' ' && group.charAt(0) == '0' ? '0' : before.charAt(next));
      }
    }
    if (fraction != null) {
      if (!text.isEmpty() && text.charAt(text.length() - 1) == ' ') {
        text.setCharAt(text.length() - 1, '0');
      }
      String plain = fits ? size.setScale(scale()).toPlainString() : "#".repeat(scale());
      text.append(fraction.isEmpty() ? ' ' : '.')
          .append(plain, plain.length() - scale(), plain.length());
    }
    writeSign(text, trail, isNegative);
    return text.toString();
  }

  /// A sign goes before the spaces at the end.
  private static void writeSign(StringBuilder text, String kind, boolean isNegative) {
    if (kind.equals("S") || (isNegative && !kind.isEmpty())) {
      text.insert(
          text.toString().stripTrailing().length(),
          kind.equals("PR") ? '>' : isNegative ? '-' : '+');
    } else {
      text.append(kind.equals("PR") ? "  " : kind.isEmpty() ? "" : " ");
    }
  }

  /// A space goes before the signs at the end, which keeps them beside the digits.
  private static void appendAfterSpaces(StringBuilder text, char next) {
    int at = text.length();
    while (next == ' ' && at > 0 && "<+-".indexOf(text.charAt(at - 1)) >= 0) {
      at--;
    }
    text.insert(at, next);
  }

  private static PatternCache.Compiled<NumberPattern> compile(String written) {
    String format = written.toUpperCase(Locale.ROOT).replace('D', '.').replace('G', ',');
    Matcher parts = SHAPE.matcher(format);
    String problem = problem(format, parts.matches());
    if (problem != null) {
      return PatternCache.Compiled.refused(
          INVALID + problem,
          "'"
              + written
              + "' is no format of a number. Write one as 'S$9,999.00': a sign, a dollar, digits, a point and more digits, each at most once.");
    }
    List<String> groups =
        parts.group(3).isEmpty() ? List.of() : List.of(parts.group(3).split(",", -1));
    NumberPattern pattern =
        new NumberPattern(
            parts.group(1), !parts.group(2).isEmpty(), groups, parts.group(4), parts.group(5));
    return pattern.type().precision() <= Decimals.MAX_PRECISION
        ? PatternCache.Compiled.of(pattern)
        : PatternCache.Compiled.refused(
            "DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION",
            "The format '" + written + "' has more than 38 digits.");
  }

  /// Spark's name for what is wrong, if anything is.
  private static @Nullable String problem(String format, boolean hasShape) {
    if (format.isEmpty()) {
      return "EMPTY";
    }
    if (!format.matches("(?:[09.,$S]|MI|PR)*+")) {
      return "UNEXPECTED_TOKEN";
    }
    if (!format.matches(".*[09].*")) {
      return "WRONG_NUM_DIGIT";
    }
    if (Stream.of(".", "S", "MI", "$", "PR")
        .anyMatch(token -> format.indexOf(token) != format.lastIndexOf(token))) {
      return "WRONG_NUM_TOKEN";
    }
    if (format.matches("[^$]*+\\$.*") && !format.matches("[^09,]*?\\$.*")) {
      return "CUR_MUST_BEFORE_DIGIT";
    }
    if (format.matches(".*\\..*\\$.*")) {
      return "CUR_MUST_BEFORE_DEC";
    }
    if (Pattern.compile("(?<![09]),|,(?![09])").matcher(format.split("\\.", 2)[0]).find()) {
      return "CONT_THOUSANDS_SEPS";
    }
    if (format.matches("[^.]*+\\..*,.*")) {
      return "THOUSANDS_SEPS_MUST_BEFORE_DEC";
    }
    return hasShape ? null : "UNEXPECTED_TOKEN";
  }
}
