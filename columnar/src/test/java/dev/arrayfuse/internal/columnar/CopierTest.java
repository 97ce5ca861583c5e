package dev.arrayfuse.internal.columnar;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.internal.columnar.Copier.Piece;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;
import org.apache.arrow.vector.IntervalMonthDayNanoVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.complex.DenseUnionVector;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.ListViewVector;
import org.apache.arrow.vector.complex.RunEndEncodedVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.complex.UnionVector;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Arrow's own accessors judge every slice, filter and join.
class CopierTest {
  private static final int COUNT = 150;

  private final Random random = new Random(1);

  static Stream<Field> fields() {
    Field text = leaf(MinorType.VARCHAR);
    Field number = leaf(MinorType.INT);
    Field ends = Field.notNullable("ends", MinorType.SMALLINT.getType());
    Field entries =
        new Field(
            "entries",
            FieldType.notNullable(ArrowType.Struct.INSTANCE),
            List.of(Field.notNullable("key", text.getType()), leaf(MinorType.BIT)));
    int[] sparseIds = {typeId(MinorType.INT), typeId(MinorType.VARCHAR)};
    return Stream.of(
        leaf(MinorType.NULL),
        leaf(MinorType.BIT),
        leaf(MinorType.TINYINT),
        leaf(MinorType.INTERVALMONTHDAYNANO),
        leaf(MinorType.LARGEVARCHAR),
        leaf(MinorType.VIEWVARCHAR),
        Field.nullable("c", new ArrowType.FixedSizeBinary(3)),
        parent(
            ArrowType.Struct.INSTANCE,
            Field.nullable("d", new ArrowType.Decimal(20, 0, 128)),
            parent(ArrowType.List.INSTANCE, parent(ArrowType.List.INSTANCE, text))),
        parent(new ArrowType.Map(false), entries),
        parent(ArrowType.LargeList.INSTANCE, leaf(MinorType.VIEWVARCHAR)),
        parent(ArrowType.ListView.INSTANCE, text),
        parent(new ArrowType.FixedSizeList(3), leaf(MinorType.BIT)),
        parent(ArrowType.RunEndEncoded.INSTANCE, ends, text),
        parent(new ArrowType.Union(UnionMode.Dense, new int[] {5, 2}), number, text),
        parent(new ArrowType.Union(UnionMode.Sparse, sparseIds), number, text));
  }

  @SuppressWarnings("EnumOrdinal") // That is how Arrow Java numbers a sparse union's types.
  private static int typeId(MinorType type) {
    return type.ordinal();
  }

  private static Field leaf(MinorType type) {
    return Field.nullable(type.name().toLowerCase(Locale.ROOT), type.getType());
  }

  private static Field parent(ArrowType type, Field... children) {
    return new Field("c", FieldType.nullable(type), List.of(children));
  }

  @ParameterizedTest
  @MethodSource("fields")
  void keepsTheSelectedValues(Field field) {
    try (BufferAllocator allocator = new RootAllocator();
        Workspace workspace = new Workspace(allocator);
        FieldVector source = field.createVector(allocator)) {
      fill(source);
      Column column = Vectors.read(Shape.of(field, null), source, null);
      for (int round = 0; round < 60; round++) {
        List<Piece> pieces = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < round % 4; i++) {
          pieces.add(new Piece(column, select(source, expected, workspace)));
        }
        Column joined =
            new Copier(workspace, List.of(Copier.Sharing.values()).get(round % 3))
                .join(column.shape(), pieces);
        try (FieldVector copy = field.createVector(allocator)) {
          Vectors.load(joined, copy, allocator);
          copy.getFieldBuffers();
          List<String> actual = new ArrayList<>();
          for (int i = 0; i < copy.getValueCount(); i++) {
            actual.add(text(copy, i));
          }
          assertEquals(expected, actual);
        }
      }
    }
  }

  private Selection select(FieldVector source, List<String> expected, Workspace workspace) {
    int from = random.nextBoolean() ? 0 : random.nextInt(COUNT);
    int count = random.nextBoolean() ? COUNT - from : random.nextInt(COUNT - from);
    double share = new double[] {1, 0.9, 0.1}[random.nextInt(3)];
    long bits = workspace.scratch(COUNT);
    for (int i = 0; i < count; i++) {
      Native.putBit(bits, i, random.nextDouble() < share);
      if (Native.getBit(bits, i)) {
        expected.add(text(source, from + i));
      }
    }
    return Selection.ofBits(bits, count, from, workspace);
  }

  private static String text(FieldVector vector, int index) {
    Object value = vector.getObject(index);
    return value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value);
  }

  private void fill(FieldVector vector) {
    vector.allocateNew();
    if (vector instanceof RunEndEncodedVector runs) {
      for (int run = 0; run < COUNT / 5; run++) {
        ((BaseIntVector) runs.getRunEndsVector()).setWithPossibleTruncate(run, 5L * (run + 1));
        set(runs.getValuesVector(), run);
      }
      runs.getChildrenFromFields().forEach(child -> child.setValueCount(COUNT / 5));
    } else {
      for (int i = 0; i < COUNT; i++) {
        set(vector, i);
      }
    }
    vector.setValueCount(COUNT);
  }

  private void set(FieldVector vector, int at) {
    boolean isUnion = vector instanceof UnionVector || vector instanceof DenseUnionVector;
    if (!isUnion && vector.getField().isNullable() && random.nextInt(6) == 0) {
      vector.setNull(at);
      return;
    }
    int size = random.nextInt(4);
    byte[] bytes = ("v" + at).repeat(3 * size).getBytes(StandardCharsets.UTF_8);
    switch (vector) {
      case NullVector _ -> {}
      case BitVector bits -> bits.setSafe(at, size % 2);
      case BaseIntVector numbers -> numbers.setWithPossibleTruncate(at, at);
      case DecimalVector decimals -> decimals.setSafe(at, BigDecimal.valueOf(-at));
      case IntervalMonthDayNanoVector intervals -> intervals.setSafe(at, at, size, at);
      case FixedSizeBinaryVector binary -> binary.setSafe(at, new byte[] {1, (byte) at, 3});
      case VariableWidthFieldVector strings -> strings.setSafe(at, bytes);
      case StructVector struct -> {
        struct.setIndexDefined(at);
        struct.getChildrenFromFields().forEach(child -> set(child, at));
      }
      case ListVector list -> {
        setAll(list.getDataVector(), list.startNewValue(at), size);
        list.endValue(at, size);
      }
      case LargeListVector list -> {
        setAll(list.getDataVector(), (int) list.startNewValue(at), size);
        list.endValue(at, size);
      }
      case ListViewVector list -> {
        setAll(list.getDataVector(), list.startNewValue(at), size);
        list.endValue(at, size);
      }
      case FixedSizeListVector list -> setAll(list.getDataVector(), list.startNewValue(at), 3);
      case DenseUnionVector union -> {
        byte id = (byte) (size < 2 ? 5 : 2);
        FieldVector child = (FieldVector) union.getVectorByType(id);
        int offset = child.getValueCount();
        union.setTypeId(at, id);
        union.setOffset(at, offset);
        set(child, offset);
        child.setValueCount(offset + 1);
      }
      case UnionVector union -> {
        union.setType(at, size < 2 ? MinorType.INT : MinorType.VARCHAR);
        union.getChildrenFromFields().forEach(child -> set(child, at));
      }
      default -> throw new IllegalArgumentException(vector.getField().toString());
    }
  }

  private void setAll(FieldVector vector, int from, int count) {
    for (int i = from; i < from + count; i++) {
      set(vector, i);
    }
  }
}
