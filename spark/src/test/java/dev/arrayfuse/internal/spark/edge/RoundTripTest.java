package dev.arrayfuse.internal.spark.edge;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.Vectors;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.spark.translate.SparkTypes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.execution.RowToColumnConverter;
import org.apache.spark.sql.execution.vectorized.OnHeapColumnVector;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ArrowColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Values that go to Arrow and back have exactly the bytes that Spark's own writer gives them.
class RoundTripTest {
  private static final int ROWS = 70;

  private final BufferAllocator allocator = new RootAllocator();
  private final Random random = new Random(1);

  @AfterEach
  void leaksNothing() {
    allocator.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "VOID",
        "BOOLEAN",
        "TINYINT",
        "SMALLINT",
        "INT",
        "BIGINT",
        "FLOAT",
        "DOUBLE",
        "STRING",
        "BINARY",
        "DATE",
        "TIMESTAMP",
        "TIMESTAMP_NTZ",
        "INTERVAL YEAR TO MONTH",
        "INTERVAL DAY TO SECOND",
        "DECIMAL(5,2)",
        "DECIMAL(18,0)",
        "DECIMAL(19,3)",
        "DECIMAL(38,10)"
      })
  void fromEachKindOfSource(String leaf) {
    StructType schema =
        StructType.fromDDL(
            "a $, b ARRAY<$>, c MAP<STRING, $>, d ARRAY<STRUCT<x: $, y: ARRAY<ARRAY<$>>, z: STRUCT<>>>"
                .replace("$", leaf));
    List<Shape> shapes = shapes(schema);
    UnsafeProjection spark = UnsafeProjection.create(schema);
    RowWriter writer = new RowWriter(shapes.size(), shapes, List.of());
    try (BatchBuilder builder = new BatchBuilder(shapes, new int[] {0, 1, 2, 3}, allocator)) {
      // The same builder and writer, so that what one batch leaves behind would show in the next.
      for (double nulls : new double[] {0.2, 0}) {
        List<InternalRow> rows =
            Stream.generate(() -> (InternalRow) value(schema, nulls, 0)).limit(ROWS).toList();
        List<byte[]> expected =
            rows.stream().map(row -> spark.apply(row).copy().getBytes()).toList();
        Consumer<String> check =
            source -> {
              writer.bind(builder.columns());
              for (int row = 0; row < ROWS; row++) {
                assertArrayEquals(
                    expected.get(row),
                    writer.write(row, new UnsafeRow(0)).getBytes(),
                    source + " " + row);
              }
            };
        builder.clear();
        rows.forEach(builder::append);
        check.accept("generic row");
        builder.clear();
        rows.forEach(row -> builder.append(spark.apply(row)));
        check.accept("unsafe row");
        try (BatchBuilder copy = new BatchBuilder(shapes, new int[] {0, 1, 2, 3}, allocator)) {
          rows.forEach(copy::append);
          append(builder, arrowBatch(copy, shapes));
          check.accept("Arrow batch");
        }
        // Spark cannot put VOID into its own vectors.
        if (!leaf.equals("VOID")) {
          append(builder, sparkBatch(rows, schema));
          check.accept("Spark's batch");
        }
      }
    }
  }

  @Test
  void carriedFieldsOfAnyTypeMoveToTheirPlaces() {
    StructType carriedSchema =
        StructType.fromDDL("a STRING, b DECIMAL(30,2), c INT, d ARRAY<STRING>");
    StructType computed = StructType.fromDDL("e ARRAY<INT>");
    UnsafeProjection toUnsafe = UnsafeProjection.create(carriedSchema);
    int[] positions = {4, 0, 1, 3};
    RowWriter writer =
        new RowWriter(
            6,
            shapes(computed),
            IntStream.range(0, 4)
                .mapToObj(
                    i -> new RowWriter.Carried(positions[i], carriedSchema.apply(i).dataType()))
                .toList());
    try (CarriedRows carried = new CarriedRows(4, allocator);
        BatchBuilder builder = new BatchBuilder(shapes(computed), new int[] {0}, allocator)) {
      for (int row = 0; row < ROWS; row++) {
        UnsafeRow source = toUnsafe.apply((InternalRow) value(carriedSchema, 0.3, 0));
        carried.append(source);
        builder.append((InternalRow) value(computed, 0.3, 0));
        writer.bind(builder.columns());
        UnsafeRow written = writer.write(row, carried.row(row));
        for (int i = 0; i < positions.length; i++) {
          DataType type = carriedSchema.apply(i).dataType();
          assertEquals(source.get(i, type), written.get(positions[i], type));
        }
        assertEquals(null, written.getStruct(5, 1));
      }
    }
  }

  private static List<Shape> shapes(StructType schema) {
    return Arrays.stream(schema.fields())
        .map(
            field ->
                Shape.of(ArrowTypes.field(field.name(), SparkTypes.of(field.dataType())), null))
        .toList();
  }

  private static void append(BatchBuilder builder, ColumnarBatch batch) {
    try (batch) {
      builder.clear();
      builder.append(batch, 0, 3);
      builder.append(batch, 3, ROWS - 3);
    }
  }

  private ColumnarBatch arrowBatch(BatchBuilder source, List<Shape> shapes) {
    ColumnVector[] vectors = new ColumnVector[shapes.size()];
    for (int i = 0; i < vectors.length; i++) {
      FieldVector vector = shapes.get(i).field().createVector(allocator);
      Vectors.load(source.columns().get(i), vector, allocator);
      vectors[i] = new ArrowColumnVector(vector);
    }
    return new ColumnarBatch(vectors, ROWS);
  }

  private static ColumnarBatch sparkBatch(List<InternalRow> rows, StructType schema) {
    OnHeapColumnVector[] vectors = OnHeapColumnVector.allocateColumns(ROWS, schema);
    RowToColumnConverter converter = new RowToColumnConverter(schema);
    rows.forEach(row -> converter.convert(row, vectors));
    return new ColumnarBatch(vectors, ROWS);
  }

  private Object orNull(DataType type, double nulls, int depth) {
    return random.nextDouble() < nulls ? null : value(type, nulls, depth);
  }

  private Object value(DataType type, double nulls, int depth) {
    // An outer array may span several words of null bits.
    int length = random.nextInt(depth == 0 && random.nextInt(4) == 0 ? 140 : 4);
    return switch (type) {
      case StructType struct ->
          new GenericInternalRow(
              Arrays.stream(struct.fields())
                  .map(field -> orNull(field.dataType(), nulls, depth))
                  .toArray());
      case ArrayType array -> array(array.elementType(), length, nulls, depth);
      case MapType map ->
          new ArrayBasedMapData(
              array(map.keyType(), length, 0, depth), array(map.valueType(), length, nulls, depth));
      case DecimalType decimal -> {
        BigInteger digits =
            new BigInteger(random.nextInt(decimal.precision() * 332 / 100 + 1), random);
        BigInteger unscaled = random.nextBoolean() ? digits : digits.negate();
        yield Decimal.apply(
            new BigDecimal(unscaled, decimal.scale()), decimal.precision(), decimal.scale());
      }
      default -> leaf(type.typeName());
    };
  }

  private GenericArrayData array(DataType type, int length, double nulls, int depth) {
    return new GenericArrayData(
        Stream.generate(() -> orNull(type, nulls, depth + 1)).limit(length).toArray());
  }

  private Object leaf(String type) {
    byte[] bytes = new byte[random.nextInt(20)];
    random.nextBytes(bytes);
    return switch (type) {
      case "void" -> null;
      case "boolean" -> random.nextBoolean();
      case "byte" -> (byte) random.nextInt();
      case "short" -> (short) random.nextInt();
      case "integer", "date", "interval year to month" -> random.nextInt();
      case "float" -> (float) random.nextGaussian();
      case "double" -> random.nextGaussian();
      case "string" -> UTF8String.fromBytes(bytes);
      case "binary" -> bytes;
      default -> random.nextLong();
    };
  }
}
