package dev.arrayfuse.internal.expr.function.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextList;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.function.text.Strings;
import dev.arrayfuse.internal.expr.function.text.Utf8;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/// A JSON text after one pass of the parser, as a binary that any number of paths can walk.
///
/// Each value is a tag, the `int` size of its content, and that content: a scalar's text, an
/// array's elements, or an object's keys and values in turn.
final class Tape {
  static final byte OBJECT = '{';
  static final byte ARRAY = '[';
  static final byte STRING = '"';
  static final byte NULL = 'n';
  private static final byte INTEGER = '1';
  private static final byte FLOAT = '.';
  private static final byte BOOLEAN = 't';
  private static final int HEADER = 1 + Integer.BYTES;

  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS, JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .build();

  private byte[] bytes;
  private int size;

  private Tape(int capacity) {
    bytes = new byte[capacity];
  }

  /// Null if the text does not start with a whole value.
  static TextView of(TextView json, Outcome outcome) {
    if (Strings.isTooLarge(3L * json.length(), outcome)) {
      return Text.EMPTY;
    }
    Tape tape = new Tape(2 * json.length() + HEADER);
    try (JsonParser parser = FACTORY.createParser(json.toString())) {
      if (parser.nextToken() != null) {
        tape.add(parser);
        return Text.wrap(Arrays.copyOf(tape.bytes, tape.size));
      }
    } catch (IOException malformed) {
      // It is null, as an empty text is.
    }
    outcome.setNull();
    return Text.EMPTY;
  }

  private void add(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    byte[] text =
        token.isStructStart()
            ? Text.EMPTY.bytes()
            : parser.getText().getBytes(StandardCharsets.UTF_8);
    int start = size;
    size += HEADER + text.length;
    if (size > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.clamp(2L * bytes.length, size, Integer.MAX_VALUE - 8));
    }
    System.arraycopy(text, 0, bytes, start + HEADER, text.length);
    while (token.isStructStart() && !parser.nextToken().isStructEnd()) {
      add(parser);
    }
    ByteBuffer.wrap(bytes)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(start + 1, size - start - HEADER)
        .put(
            start,
            switch (token) {
              case START_OBJECT -> OBJECT;
              case START_ARRAY -> ARRAY;
              case VALUE_NULL -> NULL;
              case VALUE_NUMBER_INT -> INTEGER;
              case VALUE_NUMBER_FLOAT -> FLOAT;
              case VALUE_TRUE, VALUE_FALSE -> BOOLEAN;
              default -> STRING;
            });
  }

  /// Where the content of the value at `at` starts.
  static int start(int at) {
    return at + HEADER;
  }

  /// Where it ends, and the next value starts.
  static int end(TextView tape, int at) {
    return start(at) + (int) tape.wordAt(at + 1);
  }

  static boolean isKey(TextView tape, int at, TextView name) {
    return end(tape, at) - start(at) == name.length() && Utf8.matchesAt(tape, start(at), name);
  }

  static String text(TextView tape, int at) {
    return tape.toText(start(at), end(tape, at)).toString();
  }

  /// Writes a value as Jackson copies it, which spells numbers anew.
  static void write(TextView tape, int at, JsonGenerator out) throws IOException {
    switch (tape.byteAt(at)) {
      case OBJECT -> {
        out.writeStartObject();
        for (int key = start(at); key < end(tape, at); key = end(tape, end(tape, key))) {
          out.writeFieldName(text(tape, key));
          write(tape, end(tape, key), out);
        }
        out.writeEndObject();
      }
      case ARRAY -> {
        out.writeStartArray();
        for (int element = start(at); element < end(tape, at); element = end(tape, element)) {
          write(tape, element, out);
        }
        out.writeEndArray();
      }
      case STRING -> out.writeString(text(tape, at));
      case INTEGER -> out.writeNumber(new BigInteger(text(tape, at)));
      case FLOAT -> out.writeNumber(Double.parseDouble(text(tape, at)));
      default -> out.writeRawValue(text(tape, at));
    }
  }

  static int arrayLength(TextView tape, Outcome outcome) {
    int count = 0;
    if (tape.byteAt(0) != ARRAY) {
      outcome.setNull();
      return 0;
    }
    for (int element = start(0); element < tape.length(); element = end(tape, element)) {
      count++;
    }
    return count;
  }

  static TextList keys(TextView tape, Outcome outcome) {
    TextList.Builder keys = outcome.newList();
    if (tape.byteAt(0) != OBJECT) {
      outcome.setNull();
      return keys.finish();
    }
    for (int key = start(0); key < tape.length(); key = end(tape, end(tape, key))) {
      keys.add(tape, start(key), end(tape, key));
    }
    return keys.finish();
  }
}
