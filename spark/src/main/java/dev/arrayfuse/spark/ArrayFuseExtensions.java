package dev.arrayfuse.spark;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.SparkSessionExtensions;
import org.slf4j.LoggerFactory;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/// The class to name in `spark.sql.extensions`.
///
/// It alone is compiled for Java 8, so that any Spark can load it and be told what to change.
public final class ArrayFuseExtensions
    extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  private static final String PREVIEW = "--enable-preview";
  private static final int JDK_WITH_PREVIEW = 21;

  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    String objection =
        objection(
            org.apache.spark.package$.MODULE$.SPARK_VERSION(),
            System.getProperty("java.specification.version", ""),
            builtFor(),
            hasPreview());
    if (objection.isEmpty()) {
      install(extensions);
    } else {
      LoggerFactory.getLogger("dev.arrayfuse.spark").warn(objection);
    }
    return BoxedUnit.UNIT;
  }

  /// By name, since a class for Java 8 cannot refer to one that uses a preview.
  private static void install(SparkSessionExtensions extensions) {
    try {
      Class.forName("dev.arrayfuse.internal.spark.Plugin")
          .getMethod("install", SparkSessionExtensions.class)
          .invoke(null, extensions);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("ArrayFuse's plugin did not start.", e);
    }
  }

  /// Empty if the plugin can run.
  static String objection(String spark, String jdk, int builtFor, boolean hasPreview) {
    String changes = "";
    if (!spark.matches("4\\.[0-3]\\..*")) {
      changes += " It needs Spark 4.0 to 4.3, and this is Spark " + spark + ".";
    }
    double release = Double.parseDouble(jdk);
    if (release != JDK_WITH_PREVIEW && release < 25) {
      changes +=
          " This is JDK "
              + jdk
              + ": set JAVA_HOME to JDK "
              + builtFor
              + " on the driver and the executors.";
    } else if ((release == JDK_WITH_PREVIEW) != (builtFor == JDK_WITH_PREVIEW)) {
      String suffix = release == JDK_WITH_PREVIEW ? "-jdk21" : "";
      changes += " This is JDK " + jdk + ", which takes arrayfuse-spark" + suffix + ".jar.";
    } else if (release == JDK_WITH_PREVIEW && !hasPreview) {
      changes +=
          " Add "
              + PREVIEW
              + " to spark.driver.extraJavaOptions and spark.executor.extraJavaOptions.";
    }
    return changes.isEmpty() ? "" : "ArrayFuse is off." + changes;
  }

  /// The JDK that the other classes were compiled for, from the header of one.
  private static int builtFor() {
    try (DataInputStream header =
        new DataInputStream(
            ArrayFuseExtensions.class.getResourceAsStream(
                "/dev/arrayfuse/internal/spark/Plugin.class"))) {
      return (short) header.readLong() - 44;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// An executor without the flag would fail every task of ours.
  private static boolean hasPreview() {
    SparkConf conf = SparkEnv.get().conf();
    return ManagementFactory.getRuntimeMXBean().getInputArguments().contains(PREVIEW)
        && (conf.get("spark.master").matches("local(\\[.*)?")
            || Arrays.stream(conf.getAllWithPrefix("spark.executor"))
                .anyMatch(setting -> setting._2().contains(PREVIEW)));
  }
}
