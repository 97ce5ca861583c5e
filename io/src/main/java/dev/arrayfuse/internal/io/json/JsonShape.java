package dev.arrayfuse.internal.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.MisfitException;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Names;
import dev.arrayfuse.internal.io.column.Numbers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/// All that has been seen in one place of the rows. As in Spark, values of two kinds make a string.
final class JsonShape {
  /// Objects that are used as maps would otherwise make a column of every key.
  private static final int MAX_FIELDS = 20_000;

  private static final String ELEMENT = "element";

  /// How many places there are under the root.
  private final AtomicInteger places;

  /// Every number counts as [Kind#REAL].
  private Kind kind = Kind.NULL;

  /// Whether there was a string such as `"NaN"`, which is a number only among numbers.
  private boolean sawNonFiniteWord;

  private long values;
  private final NumberShape numbers = new NumberShape();
  private final Map<String, JsonShape> children = new HashMap<>();
  private final KeyOrder order = new KeyOrder();

  JsonShape() {
    this(new AtomicInteger());
  }

  private JsonShape(AtomicInteger places) {
    this.places = places;
  }

  boolean isEmpty() {
    return values == 0;
  }

  /// Adds the value at the current token, up to its last token.
  void add(JsonParser parser) throws IOException {
    values++;
    switch (parser.currentToken()) {
      case VALUE_NULL -> {}
      case VALUE_TRUE, VALUE_FALSE -> see(Kind.BOOLEAN);
      case VALUE_STRING -> {
        if (kind != Kind.STRING && Numbers.isNonFinite(parser.getText())) {
          sawNonFiniteWord = true;
          numbers.addNonFinite();
        } else {
          see(Kind.STRING);
        }
      }
      case START_ARRAY -> addArray(parser);
      case START_OBJECT -> addObject(parser);
      default -> {
        see(Kind.REAL);
        numbers.add(parser);
      }
    }
  }

  private void addArray(JsonParser parser) throws IOException {
    see(Kind.LIST);
    if (kind == Kind.STRING) {
      parser.skipChildren();
      return;
    }
    JsonShape element = child(ELEMENT);
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      element.add(parser);
    }
  }

  private void addObject(JsonParser parser) throws IOException {
    see(Kind.STRUCT);
    if (kind == Kind.STRING) {
      parser.skipChildren();
      return;
    }
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      child(key).add(parser);
      order.add(key);
    }
    order.endObject();
  }

  private void see(Kind other) {
    if (other != kind && other != Kind.NULL) {
      kind = kind == Kind.NULL ? other : Kind.STRING;
    }
  }

  private JsonShape child(String name) {
    JsonShape child = children.get(name);
    if (child == null) {
      if (places.incrementAndGet() > MAX_FIELDS) {
        throw new MisfitException(
            "there are more than " + MAX_FIELDS + " different keys, as if some object were a MAP");
      }
      child = new JsonShape(places);
      children.put(name, child);
    }
    return child;
  }

  /// Adds what another shape has seen.
  void addAll(JsonShape other) {
    values += other.values;
    see(other.kind);
    sawNonFiniteWord |= other.sawNonFiniteWord;
    numbers.addAll(other.numbers);
    order.addAll(other.order);
    other.children.forEach((name, child) -> child(name).addAll(child));
  }

  /// The fields of an object, or the element of an array.
  List<Field> fields() {
    if (kind == Kind.LIST) {
      return List.of(child(ELEMENT).field(ELEMENT));
    }
    Map<String, List<String>> spellings = new LinkedHashMap<>();
    for (String key : order.keys()) {
      String column = order.meetsOtherSpelling(key) ? key : Names.fold(key);
      spellings.computeIfAbsent(column, _ -> new ArrayList<>()).add(key);
    }
    return spellings.values().stream().map(this::fieldOf).toList();
  }

  /// One field for keys that differ only in case, under the commonest spelling.
  private Field fieldOf(List<String> spellings) {
    String name = spellings.getFirst();
    if (spellings.size() == 1) {
      return child(name).field(name);
    }
    JsonShape all = new JsonShape();
    for (String spelling : spellings) {
      all.addAll(child(spelling));
      name = child(spelling).values > child(name).values ? spelling : name;
    }
    return all.field(name);
  }

  private Field field(String name) {
    return switch (sawNonFiniteWord && kind != Kind.REAL ? Kind.STRING : kind) {
      case BOOLEAN -> Fields.nullable(name, ArrowType.Bool.INSTANCE, List.of());
      case REAL -> Fields.nullable(name, numbers.type(), List.of());
      case STRING -> Fields.nullable(name, ArrowType.Utf8.INSTANCE, List.of());
      case LIST -> Fields.nullable(name, ArrowType.List.INSTANCE, fields());
      case STRUCT -> Fields.nullable(name, ArrowType.Struct.INSTANCE, fields());
      default -> Fields.nullable(name, ArrowType.Null.INSTANCE, List.of());
    };
  }
}
