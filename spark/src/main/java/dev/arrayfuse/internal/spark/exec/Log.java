package dev.arrayfuse.internal.spark.exec;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/// The plugin's one logger.
public final class Log {
  private static final Logger LOGGER = LoggerFactory.getLogger("dev.arrayfuse.spark");

  private Log() {}

  /// As a warning, since Spark's shells show nothing below that.
  public static void say(String line) {
    LOGGER.warn(line);
  }
}
