package dev.arrayfuse.internal.expr.parse;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.Interval.Unit;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.DataType.Opaque;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.DataType.Struct;
import dev.arrayfuse.internal.expr.DataType.Time;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.parse.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Parses Spark's DDL for types and schemas.
///
/// `NOT NULL` and `COMMENT` are accepted and dropped, and `CHAR(n)` and `VARCHAR(n)` are `STRING`.
/// Collated strings, `VARIANT`, the spatial types and a bare `INTERVAL` are [Opaque].
public final class Ddl {
  private static final List<String> NAMES =
      List.of(
          ("BOOLEAN TINYINT SMALLINT INT INTEGER BIGINT LONG FLOAT DOUBLE DECIMAL STRING VARCHAR"
                  + " BINARY DATE TIME TIMESTAMP TIMESTAMP_NTZ INTERVAL ARRAY MAP STRUCT")
              .split(" "));
  private static final String END = "the end of the text";
  private static final String DEFAULT_COLLATION = "UTF8_BINARY";
  private static final int MICROSECONDS = 6;

  private final Tokens tokens;
  private int depth;

  private Ddl(Tokens tokens) {
    this.tokens = tokens;
  }

  /// Parses `id INT, a ARRAY<DOUBLE>`, or the same as a `STRUCT<...>`.
  public static List<Field> schema(String text) {
    Tokens tokens = new Tokens(text);
    Ddl parser = new Ddl(tokens);
    boolean isStruct = tokens.peek().is("STRUCT") && tokens.peek(1).text().startsWith("<");
    List<Field> fields = isStruct ? parser.struct(tokens.next()).fields() : parser.fields();
    tokens.expect(Kind.END, END);
    return List.copyOf(fields);
  }

  /// Parses a type or, if the text starts with a name and a type, the struct of those columns.
  public static DataType typeOrSchema(String text) {
    Tokens tokens = new Tokens(text);
    boolean isType = tokens.peek(1).kind() != Kind.WORD || tokens.peek().is("INTERVAL");
    return isType && !tokens.peek(1).is(":") ? type(text) : new Struct(schema(text));
  }

  public static DataType type(String text) {
    Tokens tokens = new Tokens(text);
    DataType type = type(tokens);
    tokens.expect(Kind.END, END);
    return type;
  }

  static DataType type(Tokens tokens) {
    return new Ddl(tokens).nested();
  }

  private DataType nested() {
    Limits.checkTypeDepth(depth++, tokens.span(tokens.peek()));
    Token name = tokens.expect(Kind.WORD, "a type");
    DataType type = named(name);
    if (tokens.accept("(")) {
      throw unsupported(name, name.text() + " takes no parameters.");
    }
    depth--;
    return type;
  }

  private DataType named(Token name) {
    String word = name.text().toUpperCase(Locale.ROOT);
    return switch (word) {
      case "VOID", "BOOLEAN", "BINARY", "DATE" -> Simple.valueOf(word);
      case "TINYINT", "BYTE" -> Simple.TINYINT;
      case "SMALLINT", "SHORT" -> Simple.SMALLINT;
      case "INT", "INTEGER" -> Simple.INT;
      case "BIGINT", "LONG" -> Simple.BIGINT;
      case "FLOAT", "REAL" -> Simple.FLOAT;
      case "DOUBLE" -> Simple.DOUBLE;
      case "DECIMAL", "DEC", "NUMERIC" -> decimal(name);
      case "STRING" -> string();
      case "CHAR", "CHARACTER", "VARCHAR" -> {
        if (parameter() == null) {
          throw tokens.error(
              "DATATYPE_MISSING_SIZE", name, word + " needs a length.", "write STRING.");
        }
        yield string();
      }
      case "TIMESTAMP", "TIMESTAMP_LTZ", "TIMESTAMP_NTZ" -> timestamp(name);
      case "TIME" -> time(name);
      case "INTERVAL" -> interval(name);
      case "VARIANT" -> new Opaque(word);
      case "GEOMETRY", "GEOGRAPHY" -> {
        tokens.expect("(");
        String reference = tokens.accept("ANY") ? "ANY" : Integer.toString(integer());
        tokens.expect(")");
        yield new Opaque(word + "(" + reference + ")");
      }
      case "ARRAY" -> {
        open(name, "ARRAY<INT>");
        DataType element = nested();
        tokens.expectClosingAngle();
        yield new Array(element);
      }
      case "MAP" -> {
        open(name, "MAP<STRING, INT>");
        DataType key = nested();
        tokens.expect(",");
        DataType value = nested();
        tokens.expectClosingAngle();
        yield new MapOf(key, value);
      }
      case "STRUCT" -> struct(name);
      default -> throw unsupported(name, Diagnostics.didYouMean(word, NAMES));
    };
  }

  private Struct struct(Token name) {
    if (tokens.accept("<>")) {
      return new Struct(List.of());
    }
    open(name, "STRUCT<id: INT>");
    List<Field> fields = tokens.peek().isName() ? fields() : List.of();
    tokens.expectClosingAngle();
    return new Struct(fields);
  }

  private List<Field> fields() {
    List<Field> fields = new ArrayList<>();
    do {
      String name = tokens.name().text();
      tokens.accept(":");
      fields.add(new Field(name, nested()));
      if (tokens.accept("NOT")) {
        tokens.expect("NULL");
      }
      if (tokens.accept("COMMENT")) {
        tokens.expect(Kind.STRING, "a string");
      }
    } while (tokens.accept(","));
    return fields;
  }

  private void open(Token name, String example) {
    if (!tokens.accept("<")) {
      String word = name.text().toUpperCase(Locale.ROOT);
      throw tokens.error(
          "INCOMPLETE_TYPE_DEFINITION." + word,
          name,
          word + " needs the types that it holds.",
          "write them as in " + example + ".");
    }
    tokens.enter();
  }

  private DataType decimal(Token name) {
    if (!tokens.accept("(")) {
      return new Decimal(10, 0);
    }
    int precision = integer();
    int scale = tokens.accept(",") ? integer() : 0;
    tokens.expect(")");
    NumberLiterals.checkPrecision(precision, tokens.from(name));
    if (scale > precision) {
      throw tokens.error(
          "DECIMAL_SCALE_EXCEEDS_PRECISION",
          name,
          "The scale " + scale + " is greater than the precision " + precision + ".",
          "the precision counts the digits on both sides of the point.");
    }
    return new Decimal(precision, scale);
  }

  private DataType string() {
    String collation = DEFAULT_COLLATION;
    if (tokens.accept("COLLATE")) {
      do {
        collation = tokens.name().text().toUpperCase(Locale.ROOT);
      } while (tokens.accept("."));
    }
    return collation.equals(DEFAULT_COLLATION)
        ? Simple.STRING
        : new Opaque("STRING COLLATE " + collation);
  }

  private DataType timestamp(Token name) {
    Integer precision = parameter();
    if (precision != null && precision != MICROSECONDS) {
      throw unsupported(name, "a timestamp has microseconds: leave the precision out.");
    }
    if (name.is("TIMESTAMP_NTZ") || (name.is("TIMESTAMP") && acceptZone("WITHOUT"))) {
      return Simple.TIMESTAMP_NTZ;
    }
    if (name.is("TIMESTAMP")) {
      acceptZone("WITH", "LOCAL");
    }
    return Simple.TIMESTAMP;
  }

  private DataType time(Token name) {
    Integer precision = parameter();
    if (precision != null && precision > 9) {
      throw tokens.error("UNSUPPORTED_TIME_PRECISION", name, "TIME has at most 9 digits.");
    }
    acceptZone("WITHOUT");
    return new Time(precision == null ? MICROSECONDS : precision);
  }

  private boolean acceptZone(String first, String... rest) {
    if (!tokens.accept(first)) {
      return false;
    }
    for (String word : rest) {
      tokens.expect(word);
    }
    tokens.expect("TIME");
    tokens.expect("ZONE");
    return true;
  }

  private DataType interval(Token name) {
    Unit start = unit();
    if (start == null) {
      return new Opaque("INTERVAL");
    }
    if (!tokens.accept("TO")) {
      return new Interval(start, start);
    }
    Unit end = unit();
    if (end == null) {
      throw tokens.expected("a unit of time");
    }
    Interval interval = new Interval(start, end);
    if (end.compareTo(start) <= 0 || (interval.isYearMonth() && end != Unit.MONTH)) {
      throw unsupported(name, "an interval is YEAR TO MONTH, or a range within DAY TO SECOND.");
    }
    return interval;
  }

  private @Nullable Unit unit() {
    for (Unit unit : Unit.values()) {
      if (tokens.accept(unit.name())) {
        return unit;
      }
    }
    return null;
  }

  private @Nullable Integer parameter() {
    if (!tokens.accept("(")) {
      return null;
    }
    int value = integer();
    tokens.expect(")");
    return value;
  }

  private int integer() {
    Token token = tokens.peek();
    if (token.kind() != Kind.NUMBER || !token.text().matches("[0-9]{1,9}")) {
      throw tokens.expected("a whole number of at most nine digits");
    }
    return Integer.parseInt(tokens.next().text());
  }

  private SqlException unsupported(Token name, @Nullable String hint) {
    String message = "Unsupported type " + Diagnostics.quote(name.text()) + ".";
    return tokens.error("UNSUPPORTED_DATATYPE", name, message, hint);
  }
}
