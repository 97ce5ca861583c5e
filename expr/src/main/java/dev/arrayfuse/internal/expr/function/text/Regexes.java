package dev.arrayfuse.internal.expr.function.text;

import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextList;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.function.table.PatternCache;
import dev.arrayfuse.internal.expr.function.table.PatternCache.Compiled;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/// The functions of regular expressions, which in Spark are Java's.
public final class Regexes {
  private static final String INVALID_PATTERN = "INVALID_PARAMETER_VALUE.PATTERN";
  private static final String INVALID_GROUP = "INVALID_PARAMETER_VALUE.REGEX_GROUP_INDEX";
  private static final String INVALID_REPLACEMENT = "INVALID_REGEXP_REPLACE";
  private static final String TOO_DEEP = "REGEX_TOO_DEEP";

  static final PatternCache<Pattern> PATTERNS = new PatternCache<>(Regexes::compile);

  private static final String SIGNS = "\\^$.|?*+()[]{}";

  /// In a replacement: an escape, a group of one digit, or any other group.
  private static final Pattern SPECIAL =
      Pattern.compile("\\\\.|\\$(\\d)(?!\\d)|\\$\\d++|\\$\\{\\w*+}");

  private Regexes() {}

  static boolean matches(TextView text, Text regex, Outcome outcome) {
    if (text.length() < RegexSearch.LONGEST && Utf8.isValid(text)) {
      try {
        return RegexSearch.ofThread().finds(regex, text, outcome);
      } catch (StackOverflowError needsTheDeepStack) {
        return search(text, regex, false, outcome, Matcher::find);
      }
    }
    return search(text, regex, false, outcome, Matcher::find);
  }

  static int count(TextView text, Text regex, Outcome outcome) {
    return search(text, regex, 0, outcome, matcher -> (int) matcher.results().count());
  }

  /// Spark evaluates the group, and ignores it.
  static int position(TextView text, Text regex, int unusedGroup, Outcome outcome) {
    return search(
        text,
        regex,
        0,
        outcome,
        matcher -> matcher.find() ? text.toString().codePointCount(0, matcher.start()) + 1 : 0);
  }

  static Text extract(TextView text, Text regex, int group, Outcome outcome) {
    return search(
        text,
        regex,
        Text.EMPTY,
        outcome,
        matcher -> matcher.find() ? group(matcher, group, outcome) : Text.EMPTY);
  }

  static List<Text> extractAll(TextView text, Text regex, int group, Outcome outcome) {
    return search(
        text,
        regex,
        List.of(),
        outcome,
        matcher -> {
          List<Text> groups = new ArrayList<>();
          while (matcher.find()) {
            groups.add(group(matcher, group, outcome));
          }
          return groups;
        });
  }

  /// @param position the character at which the search starts, from 1
  static Text replace(TextView text, Text regex, Text replacement, int position, Outcome outcome) {
    return search(
        text,
        regex,
        Text.EMPTY,
        outcome,
        matcher -> {
          if (position > 1) {
            String string = text.toString();
            if (position > string.codePointCount(0, string.length())) {
              return Text.of(string);
            }
            matcher.region(string.offsetByCodePoints(0, position - 1), string.length());
          }
          return replaceAll(matcher, replacement, outcome);
        });
  }

  /// A plain delimiter, or an escaped sign such as `\|`, needs no matcher and copies nothing.
  public static TextList split(TextView text, Text regex, int limit, Outcome outcome) {
    int most = limit > 0 ? limit : Integer.MAX_VALUE;
    int from = plainFrom(regex.bytes());
    int width = regex.length() - from;
    TextList.Builder parts = outcome.newList();
    if (from >= 0 && (width == 0 || Utf8.isValid(text))) {
      int start = 0;
      for (int count = 1; count < most && start < text.length(); count++) {
        int end =
            width == 0 ? Utf8.next(text, start) : Utf8.find(text, start, regex, from, from + width);
        if (end < 0 || end == text.length()) {
          break;
        }
        parts.add(text, start, end);
        start = end + width;
      }
      parts.add(text, start, text.length());
      return parts.finish();
    }
    CharSequence string = new InterruptibleString(text.toString());
    Function<Matcher, String[]> cut = matcher -> matcher.pattern().split(string, most);
    for (String part : search(Text.EMPTY, regex, new String[0], outcome, cut)) {
      parts.add(Text.of(part));
    }
    return parts.finish();
  }

  /// Java's matcher recurses on a repeated group, so a long text may need the deep stack.
  private static <T> T search(
      TextView text, Text regex, T onFailure, Outcome outcome, Function<Matcher, T> work) {
    Pattern pattern = PATTERNS.get(regex, outcome);
    if (pattern == null) {
      return onFailure;
    }
    CharSequence string = new InterruptibleString(text.toString());
    try {
      return work.apply(pattern.matcher(string));
    } catch (StackOverflowError shallow) {
      try {
        return Stacks.deep(() -> work.apply(pattern.matcher(string)));
      } catch (StackOverflowError deep) {
        outcome.fail(
            TOO_DEEP,
            "The pattern '%s' repeats a group too often on a string of %s bytes.",
            regex,
            text.length());
        return onFailure;
      }
    }
  }

  private static Text group(Matcher matcher, int group, Outcome outcome) {
    if (group < 0 || group > matcher.groupCount()) {
      outcome.fail(
          INVALID_GROUP,
          "The group must be between 0 and %s, not %s.",
          matcher.groupCount(),
          group);
      return Text.EMPTY;
    }
    return Text.of(Objects.requireNonNullElse(matcher.group(group), ""));
  }

  private static Text replaceAll(Matcher matcher, Text replacement, Outcome outcome) {
    String template = replacement.toString();
    boolean mayBeTooLarge = (matcher.regionEnd() + 1L) * template.length() > Limits.TEXT_BYTES;
    if (mayBeTooLarge && Strings.isTooLarge(leastInserted(matcher, template), outcome)) {
      return Text.EMPTY;
    }
    StringBuilder result = new StringBuilder();
    while (matcher.find()) {
      try {
        matcher.appendReplacement(result, template);
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        outcome.fail(
            INVALID_REPLACEMENT,
            "The replacement '%s' is malformed: %s.",
            template,
            String.valueOf(e.getMessage()));
        return Text.EMPTY;
      }
      if (Strings.isTooLarge(result.length(), outcome)) {
        return Text.EMPTY;
      }
    }
    return Text.of(matcher.appendTail(result).toString());
  }

  /// How much the replacements add up to at least, with none of them built. It leaves the matcher
  /// at its start.
  private static long leastInserted(Matcher matcher, String template) {
    long plain = template.length();
    long[] uses = new long[Math.min(matcher.groupCount(), 9) + 1];
    for (Matcher special = SPECIAL.matcher(template); special.find(); ) {
      plain -= special.group().length();
      int group = special.group(1) == null ? uses.length : Integer.parseInt(special.group(1));
      if (group < uses.length) {
        uses[group]++;
      }
    }
    long total = 0;
    while (total <= Limits.TEXT_BYTES && matcher.find()) {
      total += plain;
      for (int group = 0; group < uses.length; group++) {
        total += uses[group] * (matcher.end(group) - matcher.start(group));
      }
    }
    matcher.region(matcher.regionStart(), matcher.regionEnd());
    return total;
  }

  /// Where the bytes begin that a pattern matches as they are, or -1 if it means more.
  private static int plainFrom(byte[] regex) {
    if (regex.length == 2 && regex[0] == '\\' && SIGNS.indexOf(regex[1]) >= 0) {
      return 1;
    }
    for (byte value : regex) {
      if (value < 0 || SIGNS.indexOf(value) >= 0) {
        return -1;
      }
    }
    return 0;
  }

  private static Compiled<Pattern> compile(String regex) {
    try {
      return Compiled.of(Pattern.compile(regex));
    } catch (PatternSyntaxException e) {
      return Compiled.refused(
          INVALID_PATTERN,
          "The regular expression '" + regex + "' is malformed: " + e.getDescription() + ".");
    }
  }
}
