package dev.arrayfuse.internal.io.csv;

import dev.arrayfuse.internal.io.column.Numbers;
import java.text.DateFormatSymbols;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// What people write in two ways that can look alike.
enum Notation {
  /// With a decimal point, or else with a decimal comma.
  NUMBER {
    @Override
    @Nullable String standard(String text, boolean isSecondWay) {
      if (isDigits(text) || Numbers.isNonFinite(text)) {
        return text;
      }
      if (!(isSecondWay ? WITH_COMMA : WITH_POINT).matcher(text).matches()) {
        // Accountants' negatives. A whole number in brackets may as well be an area code.
        Matcher negative = NEGATIVE.matcher(text);
        return negative.matches()
            ? standard("-" + negative.group(negative.group(1) != null ? 1 : 2), isSecondWay)
            : null;
      }
      StringBuilder plain = new StringBuilder(text.length());
      for (int i = 0; i < text.length(); i++) {
        char next = text.charAt(i);
        if (next == (isSecondWay ? ',' : '.')) {
          plain.append('.');
        } else if (Character.isLetterOrDigit(next) || next == '+' || next == '-' || next == MINUS) {
          plain.append(next == MINUS ? '-' : next);
        }
      }
      return plain.toString();
    }
  },

  /// With the day before the month, or else after it. A time may follow.
  DATE {
    @Override
    @Nullable String standard(String text, boolean isSecondWay) {
      Matcher date = PARTS.matcher(text);
      if (!date.matches()) {
        return null;
      }
      String first = date.group(1);
      String second = date.group(3);
      String third = date.group(4);
      boolean hasMonthFirst =
          !isDigits(first) || (isSecondWay && isDigits(second) && !date.group(2).equals("."));
      String day =
          isDigits(first) && first.length() == 4
              ? day(first, second, third)
              : hasMonthFirst ? day(third, first, second) : day(third, second, first);
      return day == null || date.group(5) == null ? day : day + "T" + time(date);
    }
  };

  private static final char MINUS = '\u2212';
  private static final String NUMBER_FORM =
      "([-+\u2212]?(\\p{Sc} ?)?|\\p{Sc} ?-)(?=[.,]?\\d)(\\d*|[1-9]\\d{0,2}([%s' \u00a0\u202f\u2019]\\d{3}){1,12})([%s]\\d+)?([eE][-+]?\\d{1,3}|\\h?\\p{Sc})?";
  private static final Pattern NEGATIVE =
      Pattern.compile("\\(([^-+()]+[.,]\\d+)\\)|([^-+()]+[.,]\\d+)-");
  private static final Pattern WITH_POINT = Pattern.compile(NUMBER_FORM.formatted(',', '.'));
  private static final Pattern WITH_COMMA = Pattern.compile(NUMBER_FORM.formatted('.', ','));
  private static final Pattern PARTS =
      Pattern.compile(
          "(\\d{4}|\\d\\d?|[A-Za-z]{3,9})([-/. ])(\\d\\d?|[A-Za-z]{3,9}),?\\2(\\d{1,4})"
              + "(?:,?[ T]([01]?\\d|2[0-3])(:[0-5]\\d(?::[0-5]\\d(?:\\.\\d{1,9})?)?)(?: ?([AaPp])[Mm])?( ?(?:Z|UTC|[-+](?:0\\d|1[0-4])(?::?[0-5]\\d)?))?)?");
  private static final Pattern SHORT_YEAR =
      Pattern.compile("\\d\\d?(/\\d\\d?/|-[A-Za-z]{3}-)\\d\\d( \\d.*)?|\\d\\d\\.\\d\\d\\.\\d\\d");
  private static final List<String> MONTHS =
      List.of(DateFormatSymbols.getInstance(Locale.US).getMonths());

  /// The value as Java or ISO 8601 writes it, or null if the text is none in that way of writing.
  abstract @Nullable String standard(String text, boolean isSecondWay);

  /// Whether it looks like a date whose century is left out.
  static boolean hasShortYear(String text) {
    return SHORT_YEAR.matcher(text).matches();
  }

  static boolean isCurrency(int character) {
    return Character.getType(character) == Character.CURRENCY_SYMBOL;
  }

  private static boolean isDigits(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return true;
  }

  private static @Nullable String day(String year, String month, String day) {
    int number = isDigits(month) ? Integer.parseInt(month) : 0;
    for (int i = 0; number == 0 && i < MONTHS.size(); i++) {
      number = MONTHS.get(i).regionMatches(true, 0, month, 0, month.length()) ? i + 1 : 0;
    }
    if (year.length() != 4 || number < 1 || number > 12 || !isDigits(day)) {
      return null;
    }
    YearMonth within = YearMonth.of(Integer.parseInt(year), number);
    return within.isValidDay(Integer.parseInt(day))
        ? within.atDay(Integer.parseInt(day)).toString()
        : null;
  }

  private static String time(Matcher date) {
    int hour = Integer.parseInt(date.group(5));
    if (date.group(7) != null) {
      hour = hour % 12 + (date.group(7).equalsIgnoreCase("p") ? 12 : 0);
    }
    return hour + date.group(6) + (date.group(8) == null ? "" : date.group(8));
  }
}
