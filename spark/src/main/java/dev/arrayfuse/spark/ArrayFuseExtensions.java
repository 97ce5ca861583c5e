package dev.arrayfuse.spark;

import dev.arrayfuse.internal.spark.Plugin;
import org.apache.spark.sql.SparkSessionExtensions;
import org.slf4j.LoggerFactory;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/// The class to name in `spark.sql.extensions`.
///
/// It alone is compiled for Java 8, so that any Spark can load it and be told what to change.
public final class ArrayFuseExtensions
    extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  private static final String SPARK = "4.3";
  private static final int JDK = 25;

  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    String objection =
        objection(
            org.apache.spark.package$.MODULE$.SPARK_VERSION(),
            System.getProperty("java.specification.version", ""));
    if (objection.isEmpty()) {
      Plugin.install(extensions);
    } else {
      LoggerFactory.getLogger("dev.arrayfuse.spark").warn(objection);
    }
    return BoxedUnit.UNIT;
  }

  /// Empty if the plugin can run.
  static String objection(String spark, String jdk) {
    StringBuilder changes = new StringBuilder();
    if (!spark.startsWith(SPARK + ".")) {
      changes.append(" It needs Spark " + SPARK + ", and this is Spark " + spark + ".");
    }
    if (Double.parseDouble(jdk) < JDK) {
      changes.append(
          " This is JDK "
              + jdk
              + ": set JAVA_HOME to JDK "
              + JDK
              + " or later on the driver and the executors.");
    }
    return changes.length() == 0 ? "" : "ArrayFuse is off." + changes;
  }
}
