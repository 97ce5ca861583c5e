package dev.arrayfuse.internal.spark.translate;

import org.apache.spark.util.VersionUtils;

/// The Spark that runs, which may be older than the one that the plugin was compiled against.
public final class SparkVersion {
  private static final String NAME = org.apache.spark.package$.MODULE$.SPARK_VERSION();

  private SparkVersion() {}

  public static boolean isAtLeast(int major, int minor) {
    int own = VersionUtils.majorVersion(NAME);
    return own > major || (own == major && VersionUtils.minorVersion(NAME) >= minor);
  }
}
