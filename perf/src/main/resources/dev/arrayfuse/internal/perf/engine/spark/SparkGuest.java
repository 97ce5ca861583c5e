import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.Serializable;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/// Spark's side of `SparkProcess`, which runs this file from source, so that nothing else needs
/// Spark to compile. A request is a line of URL-encoded words, and its reply is a line too.
public final class SparkGuest {
  private static final String CACHED = "cached";

  private SparkGuest() {}

  public static void main(String[] args) throws IOException {
    PrintStream replies = System.out;
    System.setOut(System.err);
    // Only the source launcher's own loader can give tasks the classes of this file.
    Thread.currentThread().setContextClassLoader(SparkGuest.class.getClassLoader());
    BufferedReader requests =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      for (String line = requests.readLine(); line != null; line = requests.readLine()) {
        List<String> words =
            Arrays.stream(line.split(" ", -1))
                .map(word -> URLDecoder.decode(word, StandardCharsets.UTF_8))
                .toList();
        replies.println("reply " + answer(spark, words.getFirst(), words.subList(1, words.size())));
      }
    }
  }

  private static String answer(SparkSession spark, String verb, List<String> operands) {
    switch (verb) {
      case "set" -> spark.conf().set(operands.get(0), operands.get(1));
      case "cache" -> {
        spark.catalog().dropTempView(CACHED);
        spark.read().parquet(operands.get(0)).cache().createOrReplaceTempView(CACHED);
        spark.table(CACHED).count();
      }
      case "store" -> {
        spark.read().parquet(operands.get(0)).write().mode("overwrite").parquet(operands.get(1));
        spark.read().parquet(operands.get(1)).createOrReplaceTempView("stored");
      }
      case "time" -> {
        long start = System.nanoTime();
        spark.sql(operands.get(0)).write().format("noop").mode("overwrite").save();
        return String.valueOf((System.nanoTime() - start) / 1e6);
      }
      case "outputs" -> {
        return String.valueOf(spark.sql(operands.get(0)).schema().size());
      }
      case "checksums" -> {
        return checksums(spark.sql(operands.get(0)));
      }
      default -> throw new IllegalArgumentException(verb);
    }
    return "";
  }

  /// Three numbers for each output of each partition.
  private static String checksums(Dataset<Row> query) {
    List<Sum> parts =
        query
            .queryExecution()
            .toRdd()
            .toJavaRDD()
            .mapPartitions(new Summer(query.schema()))
            .collect();
    return parts.stream()
        .map(sum -> sum.count + " " + sum.integers + " " + sum.doubles)
        .collect(Collectors.joining(" "));
  }

  private record Summer(StructType schema) implements FlatMapFunction<Iterator<InternalRow>, Sum> {
    @Override
    public Iterator<Sum> call(Iterator<InternalRow> rows) {
      Sum[] sums = new Sum[schema.size()];
      Arrays.setAll(sums, i -> new Sum());
      while (rows.hasNext()) {
        InternalRow row = rows.next();
        for (int i = 0; i < sums.length; i++) {
          DataType type = schema.apply(i).dataType();
          sums[i].add(row.get(i, type), type);
        }
      }
      return List.of(sums).iterator();
    }
  }

  /// As `Checksum` defines it.
  private static final class Sum implements Serializable {
    long count;
    long integers;
    double doubles;

    void add(Object value, DataType type) {
      switch (value) {
        case null -> {}
        case ArrayData array -> addAll(array, ((ArrayType) type).elementType());
        case MapData map -> {
          addAll(map.keyArray(), ((MapType) type).keyType());
          addAll(map.valueArray(), ((MapType) type).valueType());
        }
        case InternalRow struct -> {
          for (int i = 0; i < struct.numFields(); i++) {
            DataType field = ((StructType) type).apply(i).dataType();
            add(struct.get(i, field), field);
          }
        }
        default -> addLeaf(value);
      }
    }

    /// Reads the commonest type without a box.
    private void addAll(ArrayData array, DataType type) {
      boolean isInt = type instanceof IntegerType;
      for (int i = 0; i < array.numElements(); i++) {
        if (isInt && !array.isNullAt(i)) {
          count++;
          integers += array.getInt(i);
        } else {
          add(array.get(i, type), type);
        }
      }
    }

    private void addLeaf(Object value) {
      count++;
      switch (value) {
        case Float number -> doubles += number;
        case Double number -> doubles += number;
        case Number number -> integers += number.longValue();
        case Boolean truth -> integers += truth ? 1 : 0;
        case Decimal decimal -> integers += decimal.toJavaBigDecimal().unscaledValue().longValue();
        case UTF8String text -> integers += text.numBytes();
        case byte[] bytes -> integers += bytes.length;
        default -> throw new IllegalArgumentException("No checksum for " + value.getClass());
      }
    }
  }
}
