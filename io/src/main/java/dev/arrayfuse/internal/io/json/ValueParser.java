package dev.arrayfuse.internal.io.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.MisfitException;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.io.column.Conversions;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Names;
import dev.arrayfuse.internal.io.column.Numbers;
import dev.arrayfuse.internal.io.column.Scalars;
import dev.arrayfuse.internal.io.column.Temporals;
import dev.arrayfuse.internal.io.json.JsonReader.Origin;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/// Parses JSON values into one builder, exactly or not at all.
final class ValueParser {
  private final ColumnBuilder to;
  private final List<ValueParser> children;
  private final Map<String, ValueParser> members = new HashMap<>();

  /// Members by their names without regard to case, where that tells them apart.
  private final Map<String, ValueParser> foldedMembers = new HashMap<>();

  /// The names of all the fields that the schema has here, wanted or not, exact and folded.
  private final Set<String> known = new HashSet<>();

  private final Map<String, Integer> spellings = new HashMap<>();
  private final Origin origin;
  private boolean seen;

  /// @param all the children that the schema has here, of which the builder may have only some
  ValueParser(ColumnBuilder to, List<Field> all, Origin origin) {
    this.to = to;
    this.origin = origin;
    for (Field field : all) {
      known.add(field.getName());
      spellings.merge(Names.fold(field.getName()), 1, Integer::sum);
    }
    int[] positions = Names.match(to.field().getChildren(), all);
    List<ValueParser> parsers = new ArrayList<>();
    for (ColumnBuilder child : to.children()) {
      Field whole = all.get(to.kind() == Kind.STRUCT ? positions[parsers.size()] : 0);
      parsers.add(new ValueParser(child, whole.getChildren(), origin));
      members.put(child.field().getName(), parsers.getLast());
      foldedMembers.put(Names.fold(child.field().getName()), parsers.getLast());
    }
    this.children = List.copyOf(parsers);
  }

  /// False only for a member that no object has had.
  boolean mayHaveSeen(String name) {
    ValueParser member = members.get(name);
    return member == null || member.seen;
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
    List<Respelled> respelled = null;
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      ValueParser member = members.get(key);
      if (member == null && !known.contains(key)) {
        member = respelledMember(key);
        if (member != null && origin == Origin.GIVEN) {
          // It has to wait, since the exact spelling may still come.
          respelled = respelled == null ? new ArrayList<>() : respelled;
          respelled.add(new Respelled(key, member, jsonText(parser)));
          continue;
        }
      }
      if (member == null) {
        parser.skipChildren();
      } else {
        member.parseMember(parser, row);
        found++;
      }
    }
    if (respelled != null) {
      parseRespelled(respelled, row);
    }
    for (int i = 0; found < children.size() && i < children.size(); i++) {
      if (to.child(i).length() == row) {
        Conversions.addNull(to.child(i));
      }
    }
    to.addStruct(true);
  }

  private void parseMember(JsonParser parser, int row) throws IOException {
    if (to.length() > row) {
      throw new MisfitException("the key comes twice in one object");
    }
    seen = true;
    parse(parser);
  }

  /// The member that a key stands for which no field has exactly. Null if it is to be passed over.
  private @Nullable ValueParser respelledMember(String key) {
    int fields = spellings.getOrDefault(Names.fold(key), 0);
    if (fields > 1) {
      throw new MisfitException("the schema has the key in several cases, but not in this one");
    }
    if (fields == 0 && origin != Origin.GIVEN) {
      throw new MisfitException("the schema has no such field");
    }
    return foldedMembers.get(Names.fold(key));
  }

  /// A key that matches a member only without regard to case, and its value.
  private record Respelled(String key, ValueParser member, String json) {}

  private static void parseRespelled(List<Respelled> values, int row) throws IOException {
    for (Respelled value : values.stream().filter(v -> v.member.to.length() == row).toList()) {
      try (JsonParser parser = JsonRows.FACTORY.createParser(value.json)) {
        parser.nextToken();
        value.member.parseMember(parser, row);
      } catch (MisfitException e) {
        throw new MisfitException("in `" + value.key + "`, " + e.reason());
      }
    }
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
    } else if (token == JsonToken.VALUE_NUMBER_INT && isInstant()) {
      Temporals.addEpochSecond(parser.getBigIntegerValue(), to);
    } else if (kind == Kind.DATE && token == JsonToken.VALUE_STRING && isDayCount(parser)) {
      to.addBits(Integer.parseInt(parser.getText()) * Temporals.ticks(to.type()));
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

  /// Spark takes a number that is too short for a year as days since 1970.
  private static boolean isDayCount(JsonParser parser) throws IOException {
    return parser.getTextLength() <= 4 && parser.getText().matches("[+-]?\\d{1,3}");
  }

  private boolean isInstant() {
    return to.type() instanceof ArrowType.Timestamp type && Shape.hasZone(type);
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
      if (real && origin == Origin.SCANNED) {
        // No type holds all of this column's numbers, or else the nearest double is the number.
        Numbers.addNearest(Double.parseDouble(parser.getText()), parser.getText(), to);
      } else if (parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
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

  /// A value as compact JSON, with its numbers as they were written.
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
