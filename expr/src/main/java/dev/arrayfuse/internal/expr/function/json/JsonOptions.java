package dev.arrayfuse.internal.expr.function.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.PatternCache;
import dev.arrayfuse.internal.expr.function.table.Site;
import dev.arrayfuse.internal.expr.function.time.Clocks;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// The options of `from_json` and `to_json`. A call carries them as one string.
///
/// @param values by their names in lower case
record JsonOptions(Map<String, String> values, JsonFactory factory) {
  private static final String SEPARATOR = "\0";
  private static final Map<String, JsonReadFeature> LENIENCIES =
      Map.of(
          "allowcomments", JsonReadFeature.ALLOW_JAVA_COMMENTS,
          "allowunquotedfieldnames", JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
          "allowsinglequotes", JsonReadFeature.ALLOW_SINGLE_QUOTES,
          "allownumericleadingzeros", JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS,
          "allownonnumericnumbers", JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
          "allowbackslashescapinganycharacter",
              JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
          "allowunquotedcontrolchars", JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS);
  private static final Set<String> ON_BY_DEFAULT =
      Set.of("allowsinglequotes", "allownonnumericnumbers", "ignorenullfields");
  private static final Set<String> SETTINGS =
      Set.of(
          "mode",
          "dateformat",
          "timestampformat",
          "timestampntzformat",
          "timezone",
          "columnnameofcorruptrecord");
  private static final PatternCache<JsonOptions> KNOWN = new PatternCache<>(JsonOptions::compile);

  /// Checks the argument at `index`, which may be absent.
  static Literal packed(CallBuilder call, List<Expr> arguments, int index) {
    if (index >= arguments.size()) {
      return CallRules.string("");
    }
    if (!(arguments.get(index).type().equals(new DataType.MapOf(Simple.STRING, Simple.STRING))
        && call.constant(arguments.get(index)) instanceof Literal(List<?> entries, _))) {
      throw call.error(
          "INVALID_OPTIONS.NON_MAP_FUNCTION",
          "The options must be a constant map of strings, such as map('mode', 'FAILFAST').");
    }
    StringJoiner packed = new StringJoiner(SEPARATOR);
    for (Object entry : entries) {
      String name = ((List<?>) entry).getFirst().toString();
      String value = String.valueOf(((List<?>) entry).getLast());
      check(call, name, value);
      packed.add(name.toLowerCase(Locale.ROOT) + "=" + value);
    }
    return CallRules.string(packed.toString());
  }

  private static void check(CallBuilder call, String name, String value) {
    String key = name.toLowerCase(Locale.ROOT);
    boolean isSwitch = LENIENCIES.containsKey(key) || ON_BY_DEFAULT.contains(key);
    if ((!isSwitch && !SETTINGS.contains(key)) || value.contains(SEPARATOR)) {
      throw call.error(
          "UNSUPPORTED_FEATURE", "ArrayFuse does not have the JSON option '" + name + "'.");
    }
    if (isSwitch && !value.matches("(?i)true|false")) {
      throw call.error("INVALID_OPTIONS", "The option '" + name + "' is true or false.");
    }
    if (key.equals("mode") && value.equalsIgnoreCase("DROPMALFORMED")) {
      throw call.error("PARSE_MODE_UNSUPPORTED", "The mode is PERMISSIVE or FAILFAST.");
    }
    if (key.equals("timezone") && Clocks.zoneOrNull(Text.of(value)) == null) {
      throw call.error("INVALID_TIMEZONE", "No time zone is named '" + value + "'.");
    }
  }

  static JsonOptions of(Text packed) {
    return Objects.requireNonNull(KNOWN.compile(packed).value());
  }

  boolean isOn(String name) {
    return values.containsKey(name)
        ? Boolean.parseBoolean(values.get(name))
        : ON_BY_DEFAULT.contains(name);
  }

  boolean failsFast() {
    return "FAILFAST".equalsIgnoreCase(values.get("mode"));
  }

  String corruptRecord() {
    return values.getOrDefault("columnnameofcorruptrecord", "_corrupt_record");
  }

  ZoneId zone(Site site) {
    return values.containsKey("timezone")
        ? Objects.requireNonNull(Clocks.zoneOrNull(Text.of(values.get("timezone"))))
        : site.zone();
  }

  /// The pattern that was given for a date or a timestamp, if one was.
  @Nullable Text pattern(DataType type) {
    String pattern =
        values.get(
            type == Simple.DATE
                ? "dateformat"
                : type == Simple.TIMESTAMP ? "timestampformat" : "timestampntzformat");
    return pattern == null ? null : Text.of(pattern);
  }

  private static PatternCache.Compiled<JsonOptions> compile(String packed) {
    Map<String, String> values = new HashMap<>();
    for (String option : packed.isEmpty() ? new String[0] : packed.split(SEPARATOR, -1)) {
      values.put(
          option.substring(0, option.indexOf('=')), option.substring(option.indexOf('=') + 1));
    }
    JsonOptions switches = new JsonOptions(values, Tape.FACTORY);
    JsonFactoryBuilder factory = new JsonFactoryBuilder();
    LENIENCIES.forEach((name, feature) -> factory.configure(feature, switches.isOn(name)));
    factory.streamReadConstraints(
        StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build());
    return PatternCache.Compiled.of(new JsonOptions(values, factory.build()));
  }
}
