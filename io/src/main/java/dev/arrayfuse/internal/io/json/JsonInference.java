package dev.arrayfuse.internal.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.MisfitException;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Numbers;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/// Finds the one schema of the rows of any number of files.
public final class JsonInference {
  /// Objects that are used as maps would otherwise make a column of every key.
  private static final int MAX_FIELDS = 20_000;

  private static final String ELEMENT = "element";

  private final Shape root = new Shape();
  private int fields;
  private boolean sawRow;

  /// All that has been seen in one place of the rows.
  private static final class Shape {
    /// Every number counts as [Kind#REAL].
    Kind kind = Kind.NULL;

    String firstSeen = "";

    /// Whether there was a string such as `"NaN"`, which is a number only among numbers.
    boolean sawNonFiniteWord;

    final NumberShape numbers = new NumberShape();
    final Map<String, Shape> children = new HashMap<>();
    final KeyOrder order = new KeyOrder();
  }

  /// Adds the rows that start within the first `limit` bytes.
  public void scan(String file, InputStream in, long limit) throws IOException {
    JsonRows rows = new JsonRows(file, in, " Give a schema.");

    while ((limit == Long.MAX_VALUE || rows.offset() < limit)
        && rows.next(parser -> add(parser, root, file))) {
      sawRow = true;
    }
  }

  private void add(JsonParser parser, Shape shape, String file) throws IOException {
    switch (parser.currentToken()) {
      case VALUE_NULL -> {}
      case VALUE_TRUE, VALUE_FALSE -> expect(Kind.BOOLEAN, parser, shape, file);
      case VALUE_STRING -> {
        if (shape.kind != Kind.STRING && Numbers.isNonFinite(parser.getText())) {
          shape.sawNonFiniteWord = true;
          shape.numbers.addNonFinite();
        } else {
          expect(Kind.STRING, parser, shape, file);
        }
      }
      case START_ARRAY -> {
        expect(Kind.LIST, parser, shape, file);
        Shape element = child(shape, ELEMENT);
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          add(parser, element, file);
        }
      }
      case START_OBJECT -> {
        expect(Kind.STRUCT, parser, shape, file);
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
          parser.nextToken();
          add(parser, child(shape, key), file);
          shape.order.add(key);
        }
        shape.order.endObject();
      }
      default -> {
        expect(Kind.REAL, parser, shape, file);
        shape.numbers.add(parser);
      }
    }
  }

  private Shape child(Shape parent, String name) {
    Shape child = parent.children.get(name);
    if (child == null) {
      if (++fields > MAX_FIELDS) {
        throw new MisfitException(
            "there are more than " + MAX_FIELDS + " different keys, as if some object were a MAP");
      }
      child = new Shape();
      parent.children.put(name, child);
    }
    return child;
  }

  private static void expect(Kind kind, JsonParser parser, Shape shape, String file)
      throws IOException {
    if (shape.kind == Kind.NULL) {
      shape.kind = kind;
      shape.firstSeen =
          JsonRows.describe(parser)
              + " on line "
              + parser.currentTokenLocation().getLineNr()
              + " of "
              + file;
    } else if (shape.kind != kind) {
      throw new MisfitException(
          JsonRows.describe(parser) + " does not go in one column with " + shape.firstSeen);
    }
  }

  public boolean sawRow() {
    return sawRow;
  }

  public List<Field> fields() {
    return childFields(root);
  }

  private List<Field> childFields(Shape shape) {
    List<Field> fields = new ArrayList<>();
    for (String name : shape.kind == Kind.LIST ? List.of(ELEMENT) : shape.order.keys()) {
      Shape child = child(shape, name);
      fields.add(Fields.nullable(name, type(child), childFields(child)));
    }
    return fields;
  }

  private static ArrowType type(Shape shape) {
    return switch (shape.kind) {
      case BOOLEAN -> ArrowType.Bool.INSTANCE;
      case REAL -> shape.numbers.type();
      case STRING -> ArrowType.Utf8.INSTANCE;
      case LIST -> ArrowType.List.INSTANCE;
      case STRUCT -> ArrowType.Struct.INSTANCE;
      default -> shape.sawNonFiniteWord ? ArrowType.Utf8.INSTANCE : ArrowType.Null.INSTANCE;
    };
  }
}
