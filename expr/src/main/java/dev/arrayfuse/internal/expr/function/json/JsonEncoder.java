package dev.arrayfuse.internal.expr.function.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.Weight;
import dev.arrayfuse.internal.expr.function.cast.Casts;
import dev.arrayfuse.internal.expr.function.table.Site;
import dev.arrayfuse.internal.expr.function.text.Strings;
import dev.arrayfuse.internal.expr.function.time.Clocks;
import dev.arrayfuse.internal.expr.function.time.DatePatterns;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// `to_json`.
record JsonEncoder(Site site, JsonOptions options, JsonGenerator out, Outcome outcome) {
  private static final Text DATE = Text.of("yyyy-MM-dd");
  private static final Text TIMESTAMP = Text.of("yyyy-MM-dd'T'HH:mm:ss[.SSS][XXX]");
  private static final Text TIMESTAMP_NTZ = Text.of("yyyy-MM-dd'T'HH:mm:ss[.SSS]");

  static Text encode(Site site, Object value, Text packed, Outcome outcome) {
    DataType type = site.parameters().getFirst();
    // An element takes two bytes at least.
    if (Strings.isTooLarge(2 * Weight.of(value, type, Limits.TEXT_BYTES), outcome)) {
      return Text.EMPTY;
    }
    JsonOptions options = JsonOptions.of(packed);
    StringWriter text = new StringWriter();
    try (JsonGenerator out = options.factory().createGenerator(text)) {
      new JsonEncoder(site, options, out, outcome).write(type, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Text.of(text.toString());
  }

  private void write(DataType type, @Nullable Object value) throws IOException {
    Interrupts.check();
    switch (value) {
      case null -> out.writeNull();
      case List<?> parts -> writeNested(type, parts);
      case Boolean truth -> out.writeBoolean(truth);
      case Text text when type == Simple.BINARY -> out.writeBinary(text.bytes());
      case Float number -> out.writeNumber(number);
      case Double number -> out.writeNumber(number);
      case BigDecimal number -> out.writeNumber(number);
      case Number number when Types.isInteger(type) -> out.writeNumber(number.longValue());
      case Number time when Types.isDateOrTimestamp(type) ->
          out.writeString(time(type, time.longValue()).toString());
      default ->
          out.writeString(
              String.valueOf(Casts.cast(site.casting(type, Simple.STRING), value, outcome)));
    }
  }

  /// As in Spark, a key that is a date or a time is the number that stands for it.
  private void writeNested(DataType type, List<?> parts) throws IOException {
    if (type instanceof DataType.Array(DataType element)) {
      out.writeStartArray();
      for (Object part : parts) {
        write(element, part);
      }
      out.writeEndArray();
      return;
    }
    out.writeStartObject();
    for (int i = 0; i < parts.size(); i++) {
      if (type instanceof DataType.MapOf map && parts.get(i) instanceof List<?> entry) {
        out.writeFieldName(String.valueOf(entry.getFirst()));
        write(map.value(), entry.getLast());
      } else if (parts.get(i) != null || !options.isOn("ignorenullfields")) {
        DataType.Field field = ((DataType.Struct) type).fields().get(i);
        out.writeFieldName(field.name());
        write(field.type(), parts.get(i));
      }
    }
    out.writeEndObject();
  }

  private Text time(DataType type, long value) {
    Text pattern =
        Objects.requireNonNullElse(
            options.pattern(type),
            type == Simple.DATE ? DATE : type == Simple.TIMESTAMP ? TIMESTAMP : TIMESTAMP_NTZ);
    ZonedDateTime time =
        type == Simple.DATE
            ? LocalDate.ofEpochDay(value).atStartOfDay(ZoneOffset.UTC)
            : Clocks.instant(value).atZone(Clocks.zoneOf(type, options.zone(site)));
    return DatePatterns.write(time, pattern, outcome);
  }
}
