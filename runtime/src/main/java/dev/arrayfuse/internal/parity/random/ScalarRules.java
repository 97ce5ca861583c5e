package dev.arrayfuse.internal.parity.random;

import static dev.arrayfuse.internal.expr.DataType.Simple.BIGINT;
import static dev.arrayfuse.internal.expr.DataType.Simple.BINARY;
import static dev.arrayfuse.internal.expr.DataType.Simple.BOOLEAN;
import static dev.arrayfuse.internal.expr.DataType.Simple.DATE;
import static dev.arrayfuse.internal.expr.DataType.Simple.DOUBLE;
import static dev.arrayfuse.internal.expr.DataType.Simple.INT;
import static dev.arrayfuse.internal.expr.DataType.Simple.STRING;
import static dev.arrayfuse.internal.expr.DataType.Simple.TIMESTAMP;
import static dev.arrayfuse.internal.expr.DataType.Simple.TIMESTAMP_NTZ;
import static dev.arrayfuse.internal.parity.random.Template.rules;

import dev.arrayfuse.internal.expr.DataType;
import java.util.List;
import java.util.stream.Stream;

/// The operators and casts of strings, decimals, dates and times, and the mixtures of types that no
/// signature describes, by the type that they give.
final class ScalarRules {
  private static final String TIME = "{{TIMESTAMP};{TIMESTAMP_NTZ}}";
  private static final String DAY = "{{DATE};{DATE};" + TIME + "}";

  /// A decimal of whatever precision Spark's rules give.
  private static final String DECIMAL =
      "{({D} {+;-;*} {D2});({D} {+;-;*} {D2});({D} {+;-;*} {{INT};{BIGINT};1.5});({D} {/;%} {D2});pmod({D}, {D2});"
          + "{try_add;try_subtract;try_multiply;try_divide;try_mod}({D}, {D2});{abs;negative;floor;ceil}({D});"
          + "{round;bround;floor;ceil}({D}, {0;1;3;-1});coalesce({D}, {D2})}";

  private static final String STRINGS =
      """
      8 {concat({T}, {T});({T} || {T})}
      3 CAST({{X};{MAP<MK, MV>};DECIMAL#} AS STRING)
      2 get_json_object(to_json(named_struct('a', {W}, 'b', array({T}))), {'$.a';'$.b[0]';'$.b'})
      2 from_json(to_json(named_struct('a', {W})), 'a STRING').a
      """;

  private static final String TESTS =
      """
      7 ({STRING} {LIKE;NOT LIKE;ILIKE;RLIKE} {'a%';'%b';'%ab%';'a%b';'_%';'%é_';'';{STRING}})
      4 ({lower({STRING});upper({STRING});trim({STRING});substr({STRING}, {small}, {small})} {=;<;LIKE} {{=STRING};{STRING}})
      8 ({D} {<;=;>=;<=>} {{D2};{N};DECIMAL#})
      3 (DAY# {<;=;>=} DAY#)
      """;

  private static final String BIGINTS =
      """
      3 ({D} DIV {D2})
      2 CAST({{TIMESTAMP};{INTERVAL DAY TO SECOND};{INTERVAL YEAR TO MONTH}} AS BIGINT)
      """;

  private static final String NUMBERS =
      """
      1 CAST(zeroifnull({T}) AS {:T})
      1 from_json(to_json(named_struct('a', {W})), 'a {:T}').a
      1 try_cast({to_number;try_to_number}({string({small});to_char({small}, 'S99');{STRING}}, 'S99') AS {:T})
      6 {CAST;try_cast}({{D};DECIMAL#} AS {:T})
      2 {CAST;try_cast;try_cast}({STRING} AS {:T})
      """;

  private static final String DECIMALS =
      """
      50 {CAST;CAST;try_cast}(DECIMAL# AS {:T})
      8 aggregate({ARRAY<D>}, {T}, (total, term) -> {CAST;try_cast}(total + term AS {:T}))
      """;

  private static final String TIMES =
      """
      8 ({T} {+;-} {{INTERVAL DAY TO SECOND};{=INTERVAL DAY TO SECOND};{INTERVAL YEAR TO MONTH}})
      1 timestampadd({YEAR;DAY;HOUR}, {small}, {T})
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
              of(BINARY, "4 {concat({T}, {T});binary({STRING})}"),
              of(BOOLEAN, TESTS),
              of(INT, "4 {{year;month;day;dayofweek;weekofyear}(TIME#);extract(DOY FROM DAY#)}"),
              of(BIGINT, BIGINTS),
              of(DOUBLE, "3 ({D} {+;*} {DOUBLE})"),
              of(DATE, "4 {({T} {+;-} {{INT};{INTERVAL YEAR TO MONTH}});date(TIME#)}"),
              of(
                  TIMESTAMP,
                  TIMES
                      + "2 {to_timestamp;try_to_timestamp;timestamp}({{STRING};string({T});{DATE}})"),
              of(TIMESTAMP_NTZ, TIMES),
              of(RandomTypes.DAY_TIME, INTERVALS + "6 ({TIMESTAMP} - {TIMESTAMP})"),
              of(RandomTypes.YEAR_MONTH, INTERVALS),
              rules(RandomTypes::isNumber, expand(NUMBERS)),
              rules(DataType.Decimal.class::isInstance, expand(DECIMALS)))
          .flatMap(List::stream)
          .toList();

  private ScalarRules() {}

  private static List<Rule> of(DataType type, String lines) {
    return rules(type::equals, expand(lines));
  }

  private static String expand(String lines) {
    return lines.replace("DAY#", DAY).replace("TIME#", TIME).replace("DECIMAL#", DECIMAL);
  }
}
