package dev.arrayfuse.internal.parity.random;

import static dev.arrayfuse.internal.expr.DataType.Simple.BIGINT;
import static dev.arrayfuse.internal.expr.DataType.Simple.BINARY;
import static dev.arrayfuse.internal.expr.DataType.Simple.BOOLEAN;
import static dev.arrayfuse.internal.expr.DataType.Simple.DATE;
import static dev.arrayfuse.internal.expr.DataType.Simple.DOUBLE;
import static dev.arrayfuse.internal.expr.DataType.Simple.FLOAT;
import static dev.arrayfuse.internal.expr.DataType.Simple.INT;
import static dev.arrayfuse.internal.expr.DataType.Simple.STRING;
import static dev.arrayfuse.internal.expr.DataType.Simple.TIMESTAMP;
import static dev.arrayfuse.internal.expr.DataType.Simple.TIMESTAMP_NTZ;
import static dev.arrayfuse.internal.parity.random.Template.rules;

import dev.arrayfuse.internal.expr.DataType;
import java.util.List;
import java.util.stream.Stream;

/// The functions of strings, decimals, dates and times, and the rest of the maths, by the type that
/// they give.
final class ScalarRules {
  private static final String REGEX = "{'a+';'([ab])(.?)';'^(.)';'(é|,)';'([0-9]+)$'}";
  private static final String PATTERN = "{'yyyy-MM-dd';'yyyy-MM-dd HH:mm:ss';'d MMM y'}";
  private static final String TIME = "{{TIMESTAMP};{TIMESTAMP_NTZ}}";
  private static final String DAY = "{{DATE};{DATE};" + TIME + "}";
  private static final String UNIT = "{YEAR;MONTH;DAY;HOUR;SECOND}";

  /// A decimal of whatever precision Spark's rules give.
  private static final String DECIMAL =
      "{({D} {+;-;*} {D2});({D} {+;-;*} {D2});({D} {+;-;*} {{INT};{BIGINT};1.5});({D} {/;%} {D2});pmod({D}, {D2});"
          + "{try_add;try_subtract;try_multiply;try_divide;try_mod}({D}, {D2});{abs;negative;floor;ceil}({D});"
          + "{round;bround;floor;ceil}({D}, {0;1;3;-1});coalesce({D}, {D2})}";

  private static final String STRINGS =
      """
      8 {concat({T}, {T});({T} || {T})}
      6 {upper;ucase;lower;lcase;initcap;reverse;trim;ltrim;rtrim;btrim}({T})
      5 {substring;substr}({T}, {small}{;, {INT}})
      3 {left;right;repeat}({T}, {small})
      2 {lpad;rpad}({T}, {small}{;, {T}})
      2 {replace;translate}({T}, {T}, {T})
      2 {split_part;substring_index}({T}, {',';{T}}, {small})
      2 concat_ws({T}, {T}, {ARRAY<T>})
      2 array_join({ARRAY<T>}, ','{;, {T}})
      2 {{regexp_extract;regexp_substr}({T}, '(a.?)');regexp_replace({T}, REGEX, '<$0>')}
      1 {space({small});{chr;char}({BIGINT});typeof({X})}
      2 {date_format({TIMESTAMP}, PATTERN);from_unixtime({BIGINT})}
      3 CAST({{X};{MAP<MK, MV>};DECIMAL#} AS STRING)
      """;

  private static final String TESTS =
      """
      14 {startswith;endswith;contains}({{STRING}, {STRING};{STRING}, {=STRING};{BINARY}, {BINARY}})
      7 ({STRING} {LIKE;NOT LIKE;ILIKE} {'a%';'%b';'%ab%';'a%b';'_%';'%é_';'';{STRING}})
      2 {({STRING} RLIKE REGEX);{rlike;regexp;regexp_like}({STRING}, REGEX);{like;ilike}({STRING}, 'a_%')}
      4 ({lower({STRING});upper({STRING});trim({STRING});substr({STRING}, {small}, {small})} {=;<;LIKE} {{=STRING};{STRING}})
      8 ({D} {<;=;>=;<=>} {{D2};{N};DECIMAL#})
      3 (DAY# {<;=;>=} DAY#)
      1 ({{current_date;curdate;current_timestamp;now;localtimestamp}();timestamp_seconds(unix_timestamp())} > DATE '2001-01-01')
      """;

  private static final String INTS =
      """
      8 {length;len;char_length;character_length;octet_length;octet_length;bit_length;ascii}({STRING})
      3 {instr;locate;position}({STRING}, {STRING})
      1 regexp_count({STRING}, REGEX)
      8 {year;quarter;month;weekofyear;day;dayofmonth;dayofweek;weekday;dayofyear}(DAY#)
      4 {{hour;minute;second}(TIME#);extract({YEAR;DOY;HOUR} FROM TIME#);{date_part;datepart}('MONTH', DAY#)}
      3 {{datediff;date_diff}({DATE}, {DATE});unix_date({DATE})}
      """;

  private static final String BIGINTS =
      """
      5 {unix_seconds;unix_millis;unix_micros;unix_timestamp;to_unix_timestamp}({TIMESTAMP})
      2 timestampdiff(UNIT, {TIMESTAMP}, {TIMESTAMP})
      3 ({D} DIV {D2})
      2 {factorial({small});CAST({{TIMESTAMP};{INTERVAL DAY TO SECOND};{INTERVAL YEAR TO MONTH}} AS BIGINT)}
      """;

  private static final String DOUBLES =
      """
      4 {sin;cos;tan;asin;acos;atan;sinh;cosh;tanh;cbrt;rint;cot;sec;csc}({N})
      3 {asinh;acosh;atanh;log;log2;log10;log1p;expm1;degrees;radians}({N})
      2 {{atan2;hypot;log;try_divide}({DOUBLE}, {N});({pi;e}() * {DOUBLE})}
      3 ({D} {+;*} {DOUBLE})
      2 {rand(1);random(2);randn(3);uniform(-1D, 9D, 4)}
      1 months_between({TIMESTAMP}, {TIMESTAMP})
      """;

  private static final String NUMBERS =
      """
      5 {try_add;try_subtract;try_multiply;try_mod}({T}, {T})
      2 {bround({T}, {0;1;-1});CAST({nullifzero;zeroifnull}({T}) AS {:T})}
      6 {CAST;try_cast}({{D};DECIMAL#} AS {:T})
      2 {CAST;try_cast;try_cast}({STRING} AS {:T})
      """;

  private static final String DECIMALS =
      """
      50 {CAST;CAST;try_cast}(DECIMAL# AS {:T})
      8 aggregate({ARRAY<D>}, {T}, (total, term) -> {CAST;try_cast}(total + term AS {:T}))
      """;

  private static final String DATES =
      """
      8 {date_add;dateadd;date_sub;add_months}({T}, {{INT};{small}})
      3 ({T} {+;-} {{INT};{INTERVAL YEAR TO MONTH}})
      3 {last_day({T});next_day({T}, 'TU');trunc({T}, {'YEAR';'MONTH';'WEEK'})}
      3 {date_from_unix_date({INT});make_date({INT}, {small}, {INT});date(TIME#)}
      2 {to_date;try_to_date}({{STRING};date_format({T}, 'y-M-d'), 'y-M-d'})
      """;

  private static final String TIMESTAMPS =
      """
      4 {timestamp_seconds;timestamp_millis;timestamp_micros}({BIGINT})
      3 date_trunc({'YEAR';'DAY';'HOUR'}, {T})
      2 {from_utc_timestamp;to_utc_timestamp}({T}, {'Europe/Paris';'+05:30'})
      2 {to_timestamp;to_timestamp_ltz;try_to_timestamp;timestamp}({{STRING};string({T});{DATE}})
      """;

  private static final String TIMES =
      """
      8 ({T} {+;-} {{INTERVAL DAY TO SECOND};{=INTERVAL DAY TO SECOND};{INTERVAL YEAR TO MONTH}})
      2 timestampadd(UNIT, {small}, {T})
      """;

  private static final String INTERVALS =
      """
      8 ({T} {+;-} {T})
      4 ({T} {*;/} {N})
      2 {abs;negative}({T})
      """;

  static final List<Rule> ALL =
      Stream.of(
              of(STRING, STRINGS),
              of(BINARY, "8 {concat({T}, {T});substring({T}, {small}, {small});binary({STRING})}"),
              of(BOOLEAN, TESTS),
              of(INT, INTS),
              of(BIGINT, BIGINTS),
              of(DOUBLE, DOUBLES),
              of(
                  FLOAT,
                  "8 {vector_norm({ARRAY<T>});{vector_cosine_similarity;vector_inner_product;vector_l2_distance}({ARRAY<T>}, {ARRAY<T>})}"),
              of(RandomTypes.arrayOf(FLOAT), "5 vector_normalize({T})"),
              of(RandomTypes.arrayOf(STRING), "12 {split;regexp_extract_all}({STRING}, '(a|,)')"),
              of(new DataType.MapOf(STRING, STRING), "5 str_to_map({STRING})"),
              of(DATE, DATES),
              of(TIMESTAMP, TIMESTAMPS + TIMES),
              of(TIMESTAMP_NTZ, TIMES + "2 to_timestamp_ntz({STRING})"),
              of(RandomTypes.DAY_TIME, INTERVALS + "6 ({TIMESTAMP} - {TIMESTAMP})"),
              of(RandomTypes.YEAR_MONTH, INTERVALS),
              rules(RandomTypes::isNumber, expand(NUMBERS)),
              rules(DataType.Array.class::isInstance, "1 shuffle({T}, 5)"),
              rules(DataType.Decimal.class::isInstance, expand(DECIMALS)))
          .flatMap(List::stream)
          .toList();

  private ScalarRules() {}

  private static List<Rule> of(DataType type, String lines) {
    return rules(type::equals, expand(lines));
  }

  private static String expand(String lines) {
    return lines
        .replace("REGEX", REGEX)
        .replace("PATTERN", PATTERN)
        .replace("UNIT", UNIT)
        .replace("DAY#", DAY)
        .replace("TIME#", TIME)
        .replace("DECIMAL#", DECIMAL);
  }
}
