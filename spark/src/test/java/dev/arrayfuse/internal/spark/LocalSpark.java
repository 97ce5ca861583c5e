package dev.arrayfuse.internal.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.spark.ArrayFuseExtensions;
import java.nio.file.Path;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.util.Utils;

/// One Spark for all the tests of a JVM, since a start takes many seconds.
public final class LocalSpark {
  private static final SparkSession SHARED = start();

  private LocalSpark() {}

  /// A session with settings and views of its own, in which the plugin takes all that it can.
  public static SparkSession forced() {
    SparkSession session = SHARED.newSession();
    session.conf().set("spark.arrayfuse.force", true);
    return session;
  }

  /// The same, with the plugin's default settings.
  static SparkSession unforced() {
    return SHARED.newSession();
  }

  /// The same, with the plugin turned off.
  public static SparkSession plain() {
    SparkSession session = SHARED.newSession();
    session.conf().set("spark.arrayfuse.enabled", false);
    return session;
  }

  /// An empty folder, which is deleted when the JVM ends.
  public static Path folder() {
    return Utils.createTempDir(System.getProperty("java.io.tmpdir"), "arrayfuse").toPath();
  }

  /// Spark computes a row that we mark as failed, which would hide a wrong mark.
  public static void assertNoFalseFailures(SparkPlan plan) {
    for (SparkPlan node : Twins.ours(plan)) {
      assertEquals(0, Twins.metric(node, "numFalseFailures"), plan::toString);
    }
  }

  private static SparkSession start() {
    return SparkSession.builder()
        .master("local[2]")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .config("spark.sql.extensions", ArrayFuseExtensions.class.getName())
        .config("spark.sql.shuffle.partitions", 2)
        .config("spark.sql.session.timeZone", "UTC")
        .config("spark.sql.warehouse.dir", folder().toString())
        .config("spark.unsafe.exceptionOnMemoryLeak", true)
        .getOrCreate();
  }
}
