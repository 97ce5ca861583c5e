package dev.arrayfuse.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The performance report runs a source file in Spark, and only this module has Spark to check it.
class PerfGuestTest {
  private static final Path SOURCE =
      Path.of(
          System.getProperty("arrayfuse.root"),
          "perf/src/main/resources/dev/arrayfuse/internal/perf/engine/spark/SparkGuest.java");

  @Test
  void compiles(@TempDir Path classes) {
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                messages,
                messages,
                "-proc:none",
                "-d",
                classes.toString(),
                SOURCE.toString());
    assertEquals(0, status, messages.toString(UTF_8));
  }
}
