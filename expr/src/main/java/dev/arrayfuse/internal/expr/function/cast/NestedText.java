package dev.arrayfuse.internal.expr.function.cast;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.DataType.Struct;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.table.RecordedOutcome;
import dev.arrayfuse.internal.expr.function.table.Site;
import dev.arrayfuse.internal.expr.function.text.Strings;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The cast of an array, a map or a struct to a string.
final class NestedText {
  /// A longer result is measured before it is built, so that to refuse it takes little memory.
  private static final int MEASURED_FIRST = 1 << 24;

  private static final Text NULL = Text.of("null");
  private static final Text COMMA = Text.of(", ");
  private static final Text ARROW = Text.of(" -> ");

  private final Site site;
  private final ByteArrayOutputStream kept = new ByteArrayOutputStream();

  /// What is past this many bytes is only counted, and perhaps too low.
  private final int mostKept;

  private long size;

  private @Nullable Object lastValue;
  private DataType lastType = Simple.VOID;
  private Text lastText = NULL;

  private NestedText(Site site, List<?> value, int mostKept) {
    this.site = site;
    this.mostKept = mostKept;
    write(site.parameters().getFirst(), value);
  }

  static Text of(Site site, List<?> value, Outcome outcome) {
    NestedText text = new NestedText(site, value, MEASURED_FIRST);
    if (text.size > MEASURED_FIRST && text.size <= Limits.TEXT_BYTES) {
      text = new NestedText(site, value, Limits.TEXT_BYTES);
    }
    return Strings.isTooLarge(text.size, outcome) ? Text.EMPTY : Text.wrap(text.kept.toByteArray());
  }

  private void write(DataType type, @Nullable Object value) {
    if (!(value instanceof List<?> items)) {
      writeScalar(type, value);
      return;
    }
    append(Text.of(type instanceof Array ? "[" : "{"));
    for (int i = 0; i < items.size() && size <= Limits.TEXT_BYTES; i++) {
      Interrupts.check();
      append(i == 0 ? Text.EMPTY : COMMA);
      Object item = items.get(i);
      if (type instanceof MapOf map && item instanceof List<?> entry) {
        write(map.key(), entry.getFirst());
        append(ARROW);
        write(map.value(), entry.getLast());
      } else {
        write(
            type instanceof Struct struct
                ? struct.fields().get(i).type()
                : ((Array) type).element(),
            item);
      }
    }
    append(Text.of(type instanceof Array ? "]" : "}"));
  }

  /// The longest arrays are sequences and repeats, whose elements are counted without being spelt.
  private void writeScalar(DataType type, @Nullable Object value) {
    if (value == null) {
      append(NULL);
    } else if (size > mostKept && Types.isInteger(type)) {
      size += digits(((Number) value).longValue());
    } else if (size > mostKept && Types.isDateOrTimestamp(type)) {
      size += (type == Simple.DATE ? "1970-01-01" : "1970-01-01 00:00:00").length();
    } else {
      if (!value.equals(lastValue) || !type.equals(lastType)) {
        lastValue = value;
        lastType = type;
        lastText =
            (Text)
                Objects.requireNonNull(
                    Casts.cast(site.casting(type, Simple.STRING), value, new RecordedOutcome()));
      }
      append(lastText);
    }
  }

  private void append(Text part) {
    size += part.bytes().length;
    if (size <= mostKept) {
      kept.writeBytes(part.bytes());
    }
  }

  private static int digits(long number) {
    int digits = 1;
    for (long rest = number / 10; rest != 0; rest /= 10) {
      digits++;
    }
    return digits;
  }
}
