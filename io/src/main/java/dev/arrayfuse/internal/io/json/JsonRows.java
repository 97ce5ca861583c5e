package dev.arrayfuse.internal.io.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.arrayfuse.internal.columnar.MisfitException;
import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.Text;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.io.FileException;
import java.io.FilterInputStream;
import java.io.IOException;

/// The objects of a JSON file, whether they follow one another or are the elements of an array.
/// Whatever goes wrong in one is reported with its file, line and field.
final class JsonRows {
  private static final int MAX_ROW_MEBIBYTES = 64;
  private static final int MAX_ROW_BYTES = MAX_ROW_MEBIBYTES << 20;

  /// Jackson tells UTF-8, UTF-16 and UTF-32 apart, with a byte-order mark or without.
  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Fields.MAX_DEPTH)
                  .maxStringLength(MAX_ROW_BYTES)
                  .build())
          .build();

  private static final JsonFactory UTF8_FACTORY =
      FACTORY.rebuild().disable(JsonFactory.Feature.CHARSET_DETECTION).build();

  /// Reads one object, from its first token to its last.
  interface RowParser {
    void parse(JsonParser parser) throws IOException;
  }

  private final Block block;
  private final JsonParser parser;
  private final String advice;
  private int rowLine;

  /// What has been parsed of the row, to within the size of the parser's buffer.
  private long rowBytes;

  /// The parser reads on only when it has used up all that it had.
  private boolean sawEnd;

  /// @param advice ends the message about a value that does not fit
  JsonRows(Block block, String advice) throws IOException {
    this.block = block;
    this.parser =
        (block.rest() == null ? UTF8_FACTORY : FACTORY)
            .createParser(
                new FilterInputStream(block.stream()) {
                  @Override
                  public int read(byte[] bytes, int offset, int size) throws IOException {
                    checkRowSize();
                    int count = super.read(bytes, offset, size);
                    rowBytes += rowLine > 0 ? count : 0;
                    sawEnd = count < 0;
                    return count;
                  }
                });
    this.advice = advice;
  }

  /// Parses the next row, or returns false at the end.
  boolean next(RowParser rowParser) throws IOException {
    rowLine = 0;
    rowBytes = 0;
    try {
      JsonToken token = parser.nextToken();
      while (token == JsonToken.END_ARRAY
          || (token == JsonToken.START_ARRAY && parser.getParsingContext().getParent().inRoot())) {
        token = parser.nextToken();
      }
      if (token == null) {
        return false;
      }
      rowLine = parser.currentTokenLocation().getLineNr();
      if (token != JsonToken.START_OBJECT) {
        throw error(rowLine, "a row must be a JSON object, not " + describe(parser) + ".");
      }
      rowParser.parse(parser);
      return true;
    } catch (MisfitException e) {
      throw error(parser.currentTokenLocation().getLineNr(), e.reason() + "." + advice);
    } catch (JsonProcessingException e) {
      throw syntaxError(e);
    }
  }

  private void checkRowSize() {
    if (rowBytes > MAX_ROW_BYTES) {
      throw Condition.MALFORMED_RECORD_IN_PARSING.error(
          "%s, line %d: the row is longer than the limit of %d MiB.",
          block.file(), block.linesBefore() + rowLine, MAX_ROW_MEBIBYTES);
    }
  }

  private FileException syntaxError(JsonProcessingException e) {
    int line = parser.currentLocation().getLineNr();
    if (sawEnd) {
      return error(
          rowLine > 0 ? rowLine : line,
          block.isLast()
              ? "the file is truncated in the middle of a value."
              : "not valid JSON: the row is not closed.");
    }
    // Jackson's hints are about its own settings.
    String reason =
        e.getOriginalMessage()
            .replaceAll(
                "(?s)(: enable `|: was expecting \\(JSON|, from `| \\(for \\w+ starting| \\(not recognized).*",
                "");
    String begun =
        rowLine > 0 && rowLine != line
            ? " The row starts on line " + (block.linesBefore() + rowLine) + "."
            : "";
    return error(line, "not valid JSON: " + Text.cut(reason, 200) + "." + begun);
  }

  private FileException error(int line, String detail) {
    String path = path(parser.getParsingContext());
    return Condition.MALFORMED_RECORD_IN_PARSING.error(
        "%s, line %d%s: %s",
        block.file(),
        block.linesBefore() + line,
        path.isEmpty() ? "" : ", field `" + path + "`",
        detail);
  }

  private static String path(JsonStreamContext context) {
    if (context.inRoot()) {
      return "";
    }
    String outer = path(context.getParent());
    if (context.inArray()) {
      boolean inElement = context.hasCurrentIndex() && !outer.isEmpty();
      return inElement ? outer + "[" + context.getCurrentIndex() + "]" : outer;
    }
    String name = context.getCurrentName();
    return name == null ? outer : outer + (outer.isEmpty() ? "" : ".") + Text.cut(name, 100);
  }

  /// The current value, for a message.
  static String describe(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT, END_OBJECT -> "an object";
      case START_ARRAY, END_ARRAY -> "an array";
      case VALUE_STRING, FIELD_NAME -> '"' + Text.cut(parser.getText(), 60) + '"';
      default -> Text.cut(parser.getText(), 60);
    };
  }

  /// How many bytes, or for UTF-16 and UTF-32 chars, have been parsed.
  long offset() {
    JsonLocation location = parser.currentLocation();
    return Math.max(location.getByteOffset(), location.getCharOffset());
  }
}
