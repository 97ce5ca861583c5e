package dev.arrayfuse.internal.perf.workload;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.Vectors;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.hof.arrow.Boxed;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Turns the strings of a table into indexes, with one dictionary for each place in its schema.
final class StringDictionaries {
  private final List<Map<Text, Integer>> indexes = new ArrayList<>();
  private final Schema schema;

  /// The first batch's, whose memory the others share.
  private final List<Column> entries = new ArrayList<>();

  StringDictionaries(Schema plain) {
    schema = new Schema(plain.getFields().stream().map(this::encoded).toList());
  }

  Schema schema() {
    return schema;
  }

  private Field encoded(Field field) {
    if (!(field.getType() instanceof ArrowType.Utf8)) {
      return new Field(
          field.getName(),
          field.getFieldType(),
          field.getChildren().stream().map(this::encoded).toList());
    }
    DictionaryEncoding encoding = new DictionaryEncoding(indexes.size(), false, null);
    indexes.add(new LinkedHashMap<>());
    return new Field(field.getName(), new FieldType(true, encoding.getIndexType(), encoding), null);
  }

  /// Every batch must be learned before any is encoded.
  void learn(VectorSchemaRoot batch) {
    try (Workspace memory = Workspace.uncharged()) {
      var _ = columns(batch, memory);
    }
  }

  Batch encode(VectorSchemaRoot batch, BufferAllocator allocator) {
    Batch encoded =
        new Batch(VectorSchemaRoot.create(schema, allocator), new MapDictionaryProvider());
    try (Workspace memory = new Workspace(allocator)) {
      List<Column> columns = columns(batch, memory);
      for (int i = 0; i < columns.size(); i++) {
        Vectors.load(columns.get(i), encoded.root().getVector(i), allocator);
      }
      encoded.root().setRowCount(batch.getRowCount());
      Field field = ArrowTypes.field("entries", DataType.Simple.STRING);
      for (int id = 0; id < indexes.size(); id++) {
        if (id == entries.size()) {
          entries.add(
              Boxed.column(Shape.of(field, null), List.copyOf(indexes.get(id).keySet()), memory));
        }
        FieldVector vector = field.createVector(allocator);
        encoded.dictionaries().put(new Dictionary(vector, new DictionaryEncoding(id, false, null)));
        Vectors.load(entries.get(id), vector, allocator);
      }
      return encoded;
    } catch (RuntimeException | Error e) {
      encoded.close();
      throw e;
    }
  }

  private List<Column> columns(VectorSchemaRoot batch, Workspace memory) {
    List<Column> columns = new ArrayList<>();
    for (FieldVector vector : batch.getFieldVectors()) {
      columns.add(
          encode(
              Vectors.read(Shape.of(vector.getField(), null), vector, null),
              schema.getFields().get(columns.size()),
              memory));
    }
    return columns;
  }

  private Column encode(Column column, Field field, Workspace memory) {
    Shape shape = Shape.of(field, null);
    if (field.getDictionary() == null) {
      return new Column(
          shape,
          column.count(),
          column.buffers(),
          IntStream.range(0, column.children().size())
              .mapToObj(i -> encode(column.child(i), field.getChildren().get(i), memory))
              .toList());
    }
    Map<Text, Integer> known = indexes.get((int) field.getDictionary().getId());
    List<@Nullable Integer> codes = new ArrayList<>();
    for (int i = 0; i < column.count(); i++) {
      codes.add(
          column.isNull(i)
              ? null
              : known.computeIfAbsent(Text.wrap(column.bytes(i)), _ -> known.size()));
    }
    return Boxed.column(shape, codes, memory);
  }
}
