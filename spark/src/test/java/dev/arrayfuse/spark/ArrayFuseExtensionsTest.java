package dev.arrayfuse.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrayFuseExtensionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          4.3.0        | 25  | 25 | false | ''
          4.2.1-amzn-0 | 26  | 25 | false | ''
          4.0.0        | 21  | 21 | true  | ''
          4.30.0       | 25  | 25 | false | It needs Spark 4.0 to 4.3, and this is Spark 4.30.0.
          4.1.0        | 21  | 25 | true  | This is JDK 21, which takes arrayfuse-spark-jdk21.jar.
          4.3.0        | 25  | 21 | true  | This is JDK 25, which takes arrayfuse-spark.jar.
          4.1.0        | 21  | 21 | false | Add --enable-preview to spark.driver.extraJavaOptions and spark.executor.extraJavaOptions.
          4.0.1        | 17  | 21 | false | This is JDK 17: set JAVA_HOME to JDK 21 on the driver and the executors.
          3.5.7        | 1.8 | 25 | false | It needs Spark 4.0 to 4.3, and this is Spark 3.5.7. This is JDK 1.8: set JAVA_HOME to JDK 25 on the driver and the executors.
          """)
  void saysWhatToChange(String spark, String jdk, int builtFor, boolean hasPreview, String line) {
    assertEquals(
        line.isEmpty() ? "" : "ArrayFuse is off. " + line,
        ArrayFuseExtensions.objection(spark, jdk, builtFor, hasPreview));
  }
}
