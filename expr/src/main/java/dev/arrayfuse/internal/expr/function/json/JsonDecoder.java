package dev.arrayfuse.internal.expr.function.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.DataType.Struct;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.function.cast.Casts;
import dev.arrayfuse.internal.expr.function.table.RecordedOutcome;
import dev.arrayfuse.internal.expr.function.table.Site;
import dev.arrayfuse.internal.expr.function.time.Clocks;
import dev.arrayfuse.internal.expr.function.time.DatePatterns;
import dev.arrayfuse.internal.expr.function.time.DateReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// `from_json`. A value that does not fit makes the nearest field around it null, and keeps the
/// rest.
final class JsonDecoder {
  /// Dirty data is common, so it has no stack trace.
  private static final class Misfit extends IOException {
    private static final long serialVersionUID = 1;

    @Override
    public synchronized Throwable fillInStackTrace() {
      return this;
    }
  }

  private final Site site;
  private final JsonOptions options;
  private final JsonParser parser;
  private boolean isCorrupt;

  private JsonDecoder(Site site, JsonOptions options, JsonParser parser) {
    this.site = site;
    this.options = options;
    this.parser = parser;
  }

  static @Nullable Object decode(Site site, TextView json, Text packed, Outcome outcome) {
    JsonOptions options = JsonOptions.of(packed);
    Object value = null;
    boolean isCorrupt;
    try (JsonParser parser = options.factory().createParser(json.toString())) {
      if (parser.nextToken() == null) {
        outcome.setNull();
        return null;
      }
      JsonDecoder decoder = new JsonDecoder(site, options, parser);
      value = decoder.root();
      isCorrupt = decoder.isCorrupt || value == null;
    } catch (IOException malformed) {
      isCorrupt = true;
    }
    if (isCorrupt && options.failsFast()) {
      outcome.fail(
          "MALFORMED_RECORD_IN_PARSING."
              + (site.result() instanceof Struct && json.toString().stripLeading().startsWith("[")
                  ? "CANNOT_PARSE_JSON_ARRAYS_AS_STRUCTS"
                  : "WITHOUT_SUGGESTION"),
          "'%s' is no JSON of the type %s. Use the mode PERMISSIVE to get NULL instead.",
          json,
          site.result().sql());
    }
    if (site.result() instanceof Struct struct) {
      @Nullable Object[] fields =
          value == null ? new Object[struct.fields().size()] : ((List<?>) value).toArray();
      int record = indexOf(struct, options.corruptRecord());
      if (record >= 0) {
        fields[record] = isCorrupt ? json.toText() : null;
      }
      return Arrays.asList(fields);
    }
    if (value == null) {
      outcome.setNull();
    }
    return value;
  }

  /// One object serves for an array of them.
  private @Nullable Object root() throws IOException {
    return site.result() instanceof Array(Struct element) && parser.hasToken(JsonToken.START_OBJECT)
        ? List.of(struct(element))
        : value(site.result());
  }

  private @Nullable Object value(DataType type) throws IOException {
    JsonToken token =
        parser.hasToken(JsonToken.FIELD_NAME) ? parser.nextToken() : parser.currentToken();
    if (token == null || token == JsonToken.VALUE_NULL) {
      return null;
    }
    boolean isInteger = token == JsonToken.VALUE_NUMBER_INT;
    boolean isString = token == JsonToken.VALUE_STRING;
    if (type == Simple.STRING) {
      return isString ? Text.of(parser.getText()) : copy();
    }
    if (isString) {
      return fromString(type, parser.getText());
    }
    Object value =
        switch (type) {
          case Struct struct when token == JsonToken.START_OBJECT -> struct(struct);
          case MapOf map when token == JsonToken.START_OBJECT -> map(map.value());
          case Array array when token == JsonToken.START_ARRAY -> array(array.element());
          case Simple.BOOLEAN -> token.isBoolean() ? parser.getBooleanValue() : null;
          case Simple.TINYINT -> isInteger ? parser.getByteValue() : null;
          case Simple.SMALLINT -> isInteger ? parser.getShortValue() : null;
          case Simple.INT -> isInteger ? parser.getIntValue() : null;
          case Simple.BIGINT -> isInteger ? parser.getLongValue() : null;
          case Simple.TIMESTAMP ->
              isInteger ? parser.getLongValue() * Clocks.MICROS_PER_SECOND : null;
          case Simple.FLOAT -> token.isNumeric() ? parser.getFloatValue() : null;
          case Simple.DOUBLE -> token.isNumeric() ? parser.getDoubleValue() : null;
          case Decimal _ when token.isNumeric() -> fromString(type, parser.getText());
          default -> null;
        };
    if (value == null) {
      throw new Misfit();
    }
    return value;
  }

  private Object fromString(DataType type, String text) throws IOException {
    Object value =
        switch (type) {
          case Simple.BINARY -> Text.wrap(parser.getBinaryValue());
          case Simple.FLOAT ->
              Optional.ofNullable(special(text)).map(Double::floatValue).orElse(null);
          case Simple.DOUBLE -> special(text);
          case Decimal _ -> cast(type, text.replace(",", ""));
          case Interval _ -> cast(type, text);
          case Simple.DATE, Simple.TIMESTAMP, Simple.TIMESTAMP_NTZ -> time(type, text);
          default -> null;
        };
    if (value == null) {
      throw new Misfit();
    }
    return value;
  }

  private static @Nullable Double special(String text) {
    return switch (text) {
      case "NaN" -> Double.NaN;
      case "+INF", "+Infinity", "Infinity" -> Double.POSITIVE_INFINITY;
      case "-INF", "-Infinity" -> Double.NEGATIVE_INFINITY;
      default -> null;
    };
  }

  private @Nullable Object time(DataType type, String text) {
    Text pattern = options.pattern(type);
    if (pattern != null) {
      RecordedOutcome outcome = new RecordedOutcome();
      Site parsing =
          new Site(
              List.of(),
              type == Simple.DATE ? Simple.TIMESTAMP_NTZ : type,
              Mode.ANSI,
              options.zone(site));
      long micros = DatePatterns.parse(parsing, Text.of(text), pattern, outcome);
      return !outcome.hasValue()
          ? null
          : type == Simple.DATE ? (Object) Clocks.day(micros, 0) : (Object) micros;
    }
    if (type == Simple.TIMESTAMP_NTZ) {
      return DateReader.hasZone(Text.of(text)) ? null : cast(type, text);
    }
    Object value = cast(type, text.replaceFirst("GMT", ""));
    // Spark 1 wrote dates as numbers of days.
    return value == null && type == Simple.DATE ? cast(Simple.INT, text) : value;
  }

  private @Nullable Object cast(DataType type, String text) {
    RecordedOutcome outcome = new RecordedOutcome();
    Object value =
        Casts.cast(
            new Site(List.of(Simple.STRING), type, Mode.ANSI, options.zone(site)),
            Text.of(text),
            outcome);
    return outcome.hasValue() ? value : null;
  }

  private List<@Nullable Object> struct(Struct type) throws IOException {
    @Nullable Object[] fields = new Object[type.fields().size()];
    while (hasNext(JsonToken.END_OBJECT)) {
      int index = indexOf(type, parser.currentName());
      try {
        if (index >= 0) {
          fields[index] = value(type.fields().get(index).type());
        } else {
          parser.skipChildren();
        }
      } catch (IOException misfit) {
        skip();
      }
    }
    return Arrays.asList(fields);
  }

  private List<@Nullable Object> array(DataType element) throws IOException {
    List<@Nullable Object> elements = new ArrayList<>();
    while (hasNext(JsonToken.END_ARRAY)) {
      elements.add(value(element));
    }
    return elements;
  }

  /// One value that does not fit spoils the map.
  private List<?> map(DataType type) throws IOException {
    List<List<@Nullable Object>> entries = new ArrayList<>();
    boolean isWhole = true;
    while (hasNext(JsonToken.END_OBJECT)) {
      try {
        entries.add(Arrays.asList(Text.of(String.valueOf(parser.currentName())), value(type)));
      } catch (IOException misfit) {
        isWhole = false;
        skip();
      }
    }
    if (!isWhole) {
      throw new Misfit();
    }
    return entries;
  }

  private void skip() throws IOException {
    isCorrupt = true;
    parser.skipChildren();
  }

  private boolean hasNext(JsonToken end) throws IOException {
    Interrupts.check();
    return parser.nextToken() != null && !parser.hasToken(end);
  }

  private Text copy() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = options.factory().createGenerator(bytes)) {
      out.copyCurrentStructure(parser);
    }
    return Text.wrap(bytes.toByteArray());
  }

  /// Keys match in case too.
  private static int indexOf(Struct type, @Nullable String name) {
    int index = type.fields().size() - 1;
    while (index >= 0 && !type.fields().get(index).name().equals(name)) {
      index--;
    }
    return index;
  }
}
