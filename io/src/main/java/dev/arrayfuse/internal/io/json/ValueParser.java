package dev.arrayfuse.internal.io.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.MisfitException;
import dev.arrayfuse.internal.io.column.Conversions;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Numbers;
import dev.arrayfuse.internal.io.column.Scalars;
import java.io.IOException;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/// Parses JSON values into one builder, exactly or not at all.
final class ValueParser {
  private final ColumnBuilder to;
  private final List<ValueParser> children;
  private final Map<String, ValueParser> members = new HashMap<>();
  private final Predicate<String> skips;

  /// @param skips says which keys that the struct lacks may be passed over
  /// @param nestedSkips says the same for the structs inside it
  ValueParser(ColumnBuilder to, Predicate<String> skips, Predicate<String> nestedSkips) {
    this.to = to;
    this.skips = skips;
    this.children =
        to.children().stream().map(c -> new ValueParser(c, nestedSkips, nestedSkips)).toList();
    children.forEach(child -> members.put(child.to.field().getName(), child));
  }

  /// Parses the value at the current token, up to its last token.
  void parse(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    Kind kind = to.kind();
    if (token == JsonToken.VALUE_NULL) {
      Conversions.addNull(to);
    } else if (token == JsonToken.START_OBJECT && kind == Kind.STRUCT) {
      parseStruct(parser);
    } else if (token == JsonToken.START_OBJECT && kind == Kind.MAP) {
      parseMap(parser);
    } else if (token == JsonToken.START_ARRAY && to.layout().isList()) {
      parseList(parser);
    } else {
      parseScalar(parser);
    }
  }

  private void parseStruct(JsonParser parser) throws IOException {
    int row = to.length();
    int found = 0;
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      ValueParser member = members.get(key);
      if (member != null) {
        if (member.to.length() > row) {
          throw new MisfitException("the key comes twice in one object");
        }
        member.parse(parser);
        found++;
      } else if (skips.test(key)) {
        parser.skipChildren();
      } else {
        throw new MisfitException("the schema has no such field");
      }
    }
    for (int i = 0; found < children.size() && i < children.size(); i++) {
      if (to.child(i).length() == row) {
        Conversions.addNull(to.child(i));
      }
    }
    to.addStruct(true);
  }

  private void parseMap(JsonParser parser) throws IOException {
    ValueParser entries = children.getFirst();
    to.addList(entries.to.length(), true);
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      entries.children.getFirst().parseScalar(parser);
      parser.nextToken();
      entries.children.getLast().parse(parser);
      entries.to.addStruct(true);
    }
  }

  private void parseList(JsonParser parser) throws IOException {
    ValueParser elements = children.getFirst();
    int start = elements.to.length();
    to.addList(start, true);
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      elements.parse(parser);
    }
    int size = elements.to.length() - start;
    if (to.layout() == Layout.FIXED_LIST && size != to.width()) {
      throw new MisfitException("the array has " + size + " elements, not " + to.width());
    }
  }

  private void parseScalar(JsonParser parser) throws IOException {
    String reason = "";
    try {
      if (addScalar(parser)) {
        return;
      }
    } catch (MisfitException e) {
      reason = ": " + e.reason();
    }
    throw new MisfitException(
        JsonRows.describe(parser) + " does not fit " + Fields.describe(to.field()) + reason);
  }

  /// Returns false for a token of the wrong kind.
  private boolean addScalar(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    Kind kind = to.kind();
    if (token.isNumeric() && kind.isNumber()) {
      addNumber(parser);
    } else if (token.isBoolean() && kind == Kind.BOOLEAN) {
      to.addBits(token == JsonToken.VALUE_TRUE ? 1 : 0);
    } else if (kind == Kind.STRING) {
      Scalars.parse(token.isStructStart() ? jsonText(parser) : parser.getText(), to);
    } else if (token == JsonToken.FIELD_NAME
        || (token == JsonToken.VALUE_STRING && isWrittenAsString(parser.getText()))) {
      Scalars.parse(parser.getText(), to);
    } else {
      return false;
    }
    return true;
  }

  private boolean isWrittenAsString(String text) {
    return switch (to.kind()) {
      case REAL -> Numbers.isNonFinite(text);
      case DECIMAL, BINARY, DATE, TIME, TIMESTAMP, DURATION, INTERVAL -> true;
      default -> false;
    };
  }

  private void addNumber(JsonParser parser) throws IOException {
    boolean real = to.kind() == Kind.REAL;
    if (parser.currentToken() == JsonToken.VALUE_NUMBER_INT) {
      if (parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
        Numbers.add(parser.getDecimalValue(), to);
      } else if (real && parser.getLongValue() == 0) {
        Numbers.addRounded(parser.getTextLength() > 1 ? -0.0 : 0.0, to);
      } else {
        Numbers.add(parser.getLongValue(), to);
      }
    } else if (parser.isNaN()) {
      Numbers.add(parser.getDoubleValue(), to);
    } else if (real) {
      double value = to.width() == Float.BYTES ? parser.getFloatValue() : parser.getDoubleValue();
      if (value != 0 && Double.isFinite(value) && to.width() >= Float.BYTES) {
        Numbers.addRounded(value, to);
      } else {
        Numbers.addNearest(value, parser.getText(), to);
      }
    } else {
      Scalars.parse(parser.getText(), to);
    }
  }

  /// An object or an array as compact JSON, with its numbers as they were written.
  private static String jsonText(JsonParser parser) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JsonRows.FACTORY.createGenerator(text)) {
      for (JsonToken token = parser.currentToken(); ; token = parser.nextToken()) {
        if (token.isNumeric()) {
          out.writeNumber(parser.getText());
        } else {
          out.copyCurrentEvent(parser);
        }
        if (out.getOutputContext().inRoot()) {
          break;
        }
      }
    }
    return text.toString();
  }
}
