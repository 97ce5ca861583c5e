package dev.arrayfuse.it.layout;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.it.conformance.Batches;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseVariableWidthViewVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.BitVectorHelper;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/// Writes batches in a given encoding, buffer by buffer and without the product's code. Wherever
/// there is room for values that no row has, it puts zeros, which make a division fail.
final class Encoder implements AutoCloseable {
  /// A vector's field, and how to fill a vector of that field.
  record Part(Field field, Consumer<FieldVector> fill) {}

  private final BufferAllocator allocator;
  private final Encoding encoding;
  private final MapDictionaryProvider dictionaries = new MapDictionaryProvider();
  private final List<FieldVector> vectors = new ArrayList<>();

  Encoder(BufferAllocator allocator, Encoding encoding) {
    this.allocator = allocator;
    this.encoding = encoding;
  }

  MapDictionaryProvider dictionaries() {
    return dictionaries;
  }

  /// A batch that lives as long as this encoder.
  VectorSchemaRoot batch(List<DataType.Field> columns, List<? extends List<?>> rows) {
    List<Part> parts = new ArrayList<>();
    for (DataType.Field column : columns) {
      List<Object> values = new ArrayList<>();
      rows.forEach(row -> values.add(row.get(parts.size())));
      parts.add(encode(column.name(), column.type(), values, 0));
    }
    return batch(rows.size(), parts);
  }

  VectorSchemaRoot batch(int rows, List<Part> parts) {
    return new VectorSchemaRoot(
        new Schema(parts.stream().map(Part::field).toList()),
        parts.stream().map(this::vector).toList(),
        rows);
  }

  private FieldVector vector(Part part) {
    FieldVector vector = part.field().createVector(allocator);
    vectors.add(vector);
    part.fill().accept(vector);
    return vector;
  }

  private Part encode(String name, DataType type, List<?> values, int depth) {
    return switch (encoding) {
      case DICTIONARY, DICTIONARY_OF_ELEMENTS ->
          (depth == 0) == (encoding == Encoding.DICTIONARY)
              ? dictionary(name, type, values, depth)
              : plain(name, type, values, depth);
      case RUNS, RUNS_OF_ELEMENTS ->
          (depth == 0) == (encoding == Encoding.RUNS)
              ? runs(name, type, values, depth)
              : plain(name, type, values, depth);
      default -> plain(name, type, values, depth);
    };
  }

  private Part dictionary(String name, DataType type, List<?> values, int depth) {
    List<Object> entries = new ArrayList<>(Collections.nCopies(130, filler(type)));
    entries.add(null);
    Map<Object, Integer> positions = new HashMap<>();
    List<Integer> indexes = new ArrayList<>();
    for (Object value : values) {
      if (value != null && positions.putIfAbsent(value, entries.size()) == null) {
        entries.add(value);
      }
      // A null is a null index or the index of a null, by turns.
      indexes.add(
          value != null ? positions.get(value) : indexes.size() % 2 == 0 ? null : (Integer) 130);
    }
    FieldVector vector = vector(plain("entries", type, entries, depth));
    ArrowType.Int indexType =
        new ArrowType.Int(entries.size() <= 256 ? 8 : 32, entries.size() > 256);
    DictionaryEncoding id =
        new DictionaryEncoding(dictionaries.getDictionaryIds().size(), false, indexType);
    dictionaries.put(new Dictionary(vector, id));
    return leaf(new Field(name, new FieldType(true, indexType, id), null), indexes);
  }

  private Part runs(String name, DataType type, List<?> values, int depth) {
    List<Object> distinct = new ArrayList<>();
    List<Integer> ends = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      if (i + 1 == values.size() || !Objects.equals(values.get(i), values.get(i + 1))) {
        distinct.add(values.get(i));
        ends.add(i + 1);
      }
    }
    return runs(name, values.size(), ends, plain("values", type, distinct, depth));
  }

  Part runs(String name, int count, List<Integer> ends, Part values) {
    Part runEnds = leaf(Field.notNullable("run_ends", MinorType.INT.getType()), ends);
    return new Part(
        new Field(
            name,
            FieldType.nullable(ArrowType.RunEndEncoded.INSTANCE),
            List.of(runEnds.field(), values.field())),
        vector -> {
          vector.setValueCount(count);
          runEnds.fill().accept(vector.getChildrenFromFields().getFirst());
          values.fill().accept(vector.getChildrenFromFields().getLast());
        });
  }

  private Part plain(String name, DataType type, List<?> values, int depth) {
    return switch (type) {
      case DataType.Array(DataType element) -> array(name, element, values, depth);
      case DataType.MapOf map -> map(name, map, values, depth);
      case DataType.Struct struct -> struct(name, struct, values, depth);
      case Simple.STRING, Simple.BINARY ->
          encoding == Encoding.SLICED
              ? slicedStrings(Batches.field(name, type), values)
              : leaf(Variants.field(name, type, values, encoding), values);
      default -> leaf(Variants.field(name, type, values, encoding), values);
    };
  }

  private Part struct(String name, DataType.Struct type, List<?> values, int depth) {
    List<Part> fields = new ArrayList<>();
    for (DataType.Field field : type.fields()) {
      List<Object> own = new ArrayList<>();
      values.forEach(
          value ->
              own.add(value == null ? filler(field.type()) : ((List<?>) value).get(fields.size())));
      fields.add(encode(field.name(), field.type(), own, depth + 1));
    }
    return struct(name, values, fields);
  }

  /// A struct vector whose fields are just as given.
  ///
  /// @param values only which of them are null matters
  Part struct(String name, List<?> values, List<Part> fields) {
    Field field =
        new Field(
            name,
            FieldType.nullable(ArrowType.Struct.INSTANCE),
            fields.stream().map(Part::field).toList());
    return new Part(
        field,
        vector -> {
          load(vector, values, List.of());
          for (int i = 0; i < fields.size(); i++) {
            fields.get(i).fill().accept(vector.getChildrenFromFields().get(i));
          }
        });
  }

  private Part map(String name, DataType.MapOf type, List<?> values, int depth) {
    DataType.Struct entry = (DataType.Struct) Types.entries(type).element();
    List<Object> entries = new ArrayList<>();
    long[] offsets = offsets(values, gap(entry), entries);
    Part pairs = struct("entries", entry, entries, depth);
    List<Field> fields = pairs.field().getChildren();
    Part child = new Part(Batches.entries(fields.getFirst(), fields.getLast()), pairs.fill());
    return lists(name, new ArrowType.Map(false), values, List.of(offsets), child);
  }

  private Part slicedStrings(Field field, List<?> values) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    byte[] gap = {'0', (byte) 0xFF, '0'};
    long[] offsets = new long[values.size() + 1];
    for (int i = 0; i < offsets.length; i++) {
      bytes.writeBytes(i > 0 && values.get(i - 1) instanceof Text text ? text.bytes() : gap);
      offsets[i] = bytes.size();
    }
    return strings(field, values, offsets, bytes.toByteArray());
  }

  /// A string vector whose offsets are just as given.
  Part strings(Field field, List<?> rows, long[] offsets, byte[] bytes) {
    return new Part(
        field,
        vector -> {
          ArrowBuf data = allocator.buffer(bytes.length + 1L).slice(0, bytes.length);
          data.setBytes(0, bytes);
          load(vector, rows, List.of(integers(offsets, 4), data));
        });
  }

  private List<?> gap(DataType element) {
    return Collections.nCopies(encoding == Encoding.SLICED ? 3 : 0, filler(element));
  }

  private Part array(String name, DataType element, List<?> values, int depth) {
    List<List<?>> lists = new ArrayList<>();
    values.forEach(value -> lists.add((List<?>) value));
    List<Integer> sizes =
        lists.stream().filter(Objects::nonNull).map(List::size).distinct().toList();
    List<Object> elements = new ArrayList<>();
    List<long[]> buffers = new ArrayList<>();
    ArrowType layout;
    if (encoding == Encoding.FIXED_SIZE_LIST && sizes.size() == 1 && sizes.getFirst() > 0) {
      layout = new ArrowType.FixedSizeList(sizes.getFirst());
      for (List<?> list : lists) {
        elements.addAll(
            list != null ? list : Collections.nCopies(sizes.getFirst(), filler(element)));
      }
    } else if (encoding == Encoding.LIST_VIEW || encoding == Encoding.LARGE_LIST_VIEW) {
      boolean large = encoding == Encoding.LARGE_LIST_VIEW;
      layout = large ? ArrowType.LargeListView.INSTANCE : ArrowType.ListView.INSTANCE;
      buffers.addAll(
          views(
              lists, Collections.nCopies(large && depth == 0 ? 80 : 0, filler(element)), elements));
    } else {
      layout =
          encoding == Encoding.LARGE_LIST ? ArrowType.LargeList.INSTANCE : ArrowType.List.INSTANCE;
      buffers.add(offsets(lists, gap(element), elements));
    }
    return lists(name, layout, lists, buffers, encode("item", element, elements, depth + 1));
  }

  private static long[] offsets(List<?> lists, List<?> gap, List<Object> elements) {
    long[] offsets = new long[lists.size() + 1];
    elements.addAll(gap);
    offsets[0] = elements.size();
    for (int i = 0; i < lists.size(); i++) {
      elements.addAll(lists.get(i) instanceof List<?> list ? list : gap);
      offsets[i + 1] = elements.size();
    }
    elements.addAll(gap);
    return offsets;
  }

  private static List<long[]> views(List<List<?>> lists, List<?> gap, List<Object> elements) {
    long[] offsets = new long[lists.size()];
    long[] sizes = new long[lists.size()];
    Map<List<?>, Integer> written = new HashMap<>();
    for (int i = lists.size() - 1; i >= 0; i--) {
      List<?> list = lists.get(i);
      if (list != null && !written.containsKey(list)) {
        elements.addAll(gap);
        written.put(list, elements.size());
        elements.addAll(list);
      }
      offsets[i] = list == null ? 0 : written.get(list);
      sizes[i] = list == null ? elements.size() : list.size();
    }
    return List.of(offsets, sizes);
  }

  /// A list vector whose offsets and sizes are just as given.
  ///
  /// @param rows only which of them are null matters
  Part lists(String name, ArrowType layout, List<?> rows, List<long[]> integers, Part child) {
    int width =
        layout instanceof ArrowType.LargeList || layout instanceof ArrowType.LargeListView ? 8 : 4;
    return new Part(
        new Field(name, FieldType.nullable(layout), List.of(child.field())),
        vector -> {
          load(vector, rows, integers.stream().map(values -> integers(values, width)).toList());
          child.fill().accept(vector.getChildrenFromFields().getFirst());
        });
  }

  /// Hands the vector the rows' validity and the other buffers.
  private void load(FieldVector vector, List<?> rows, List<ArrowBuf> others) {
    ArrowBuf validity = allocator.buffer(rows.size() / 8 + 1);
    for (int i = 0; i < rows.size(); i++) {
      BitVectorHelper.setValidityBit(validity, i, rows.get(i) == null ? 0 : 1);
    }
    List<ArrowBuf> buffers = new ArrayList<>(List.of(validity));
    buffers.addAll(others);
    vector.loadFieldBuffers(new ArrowFieldNode(rows.size(), -1), buffers);
    buffers.forEach(ArrowBuf::close);
  }

  private ArrowBuf integers(long[] values, int width) {
    ArrowBuf buffer =
        allocator.buffer((long) width * values.length + 1).slice(0, (long) width * values.length);
    for (int i = 0; i < values.length; i++) {
      if (width == 4) {
        buffer.setInt(4L * i, (int) values[i]);
      } else {
        buffer.setLong(8L * i, values[i]);
      }
    }
    return buffer;
  }

  static Part leaf(Field field, List<?> values) {
    return new Part(
        field,
        vector -> {
          if (vector instanceof BaseVariableWidthViewVector views) {
            // Its `setSafe` makes no room for an empty string.
            views.allocateNew(16L * (values.size() + 1), values.size() + 1);
          } else if (vector instanceof BaseFixedWidthVector fixed) {
            fixed.allocateNew(values.size() + 1);
            // What stays under a null is an index outside any dictionary, and too large for any
            // unit.
            for (long at = 0; at < fixed.getDataBuffer().capacity(); at++) {
              fixed.getDataBuffer().setByte(at, fixed instanceof BitVector ? -1 : 0xF7);
            }
          }
          for (int i = 0; i < values.size(); i++) {
            Batches.set(vector, i, values.get(i));
          }
          vector.setValueCount(values.size());
        });
  }

  private static Object filler(DataType type) {
    return switch (type) {
      case DataType.Array(DataType element) -> Collections.singletonList(filler(element));
      case DataType.MapOf map -> filler(Types.entries(map));
      case DataType.Struct struct -> Types.children(struct).stream().map(Encoder::filler).toList();
      case DataType.Decimal decimal -> BigDecimal.valueOf(0, decimal.scale());
      case Simple.STRING, Simple.BINARY -> Text.of("filler");
      case Simple.VOID -> null;
      case Simple.BOOLEAN -> false;
      case Simple.FLOAT -> 0f;
      case Simple.DOUBLE -> 0d;
      default -> 0;
    };
  }

  @Override
  public void close() {
    vectors.forEach(FieldVector::close);
  }
}
