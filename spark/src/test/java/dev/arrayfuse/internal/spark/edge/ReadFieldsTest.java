package dev.arrayfuse.internal.spark.edge;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.spark.LocalSpark;
import dev.arrayfuse.internal.spark.exec.Catalyst;
import dev.arrayfuse.internal.spark.translate.SparkTypes;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadFieldsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      transform(filter(a, i -> i.x > 0), i -> i.z) | [0, 2]
      size(a)                                      | []
      a.y                                          | [1]
      filter(a, i -> i.x > 0)                      | [0, 1, 2]
      size(array_distinct(a))                      | [0, 1, 2]
      exists(a, i -> i = a[0])                     | [0, 1, 2]
      """)
  void findsTheFieldsThatAnOutputMayRead(String output, String fields) {
    DataType struct = SparkTypes.of(StructType.fromDDL("x INT, y INT, z INT"));
    List<Expression> outputs =
        Catalyst.list(
            LocalSpark.plain()
                .sql(
                    "SELECT %s FROM VALUES (array(named_struct('x', 1, 'y', 2, 'z', 3))) t(a)"
                        .formatted(output))
                .queryExecution()
                .analyzed()
                .expressions());
    ReadFields read = ReadFields.of(outputs, List.of());
    assertEquals(
        fields,
        IntStream.range(0, 3).filter(i -> read.contains(struct, i)).boxed().toList().toString());
  }
}
