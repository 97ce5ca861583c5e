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
          4.3.0        | 25  | ''
          4.3.1-amzn-0 | 26  | ''
          4.30.0       | 25  | ArrayFuse is off. It needs Spark 4.3, and this is Spark 4.30.0.
          4.3.0        | 21  | ArrayFuse is off. This is JDK 21: set JAVA_HOME to JDK 25 or later on the driver and the executors.
          3.5.7        | 1.8 | ArrayFuse is off. It needs Spark 4.3, and this is Spark 3.5.7. This is JDK 1.8: set JAVA_HOME to JDK 25 or later on the driver and the executors.
          """)
  void saysWhatToChange(String spark, String jdk, String line) {
    assertEquals(line, ArrayFuseExtensions.objection(spark, jdk));
  }
}
