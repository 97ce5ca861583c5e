package dev.arrayfuse.internal.spark;

import dev.arrayfuse.internal.runtime.bind.JvmFlags;
import dev.arrayfuse.internal.spark.exec.Log;
import dev.arrayfuse.internal.spark.plan.FusionRule;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.RootAllocator;
import org.apache.spark.sql.SparkSessionExtensions;

/// Adds the rule to a session, if this JVM can run it. `spark-submit` gives every flag that is
/// needed, so only a program that starts Spark itself can lack one.
public final class Plugin {
  private static final String SIMD_MODULE = "jdk.incubator.vector";

  private Plugin() {}

  public static void install(SparkSessionExtensions extensions) {
    List<String> flags = new ArrayList<>(JvmFlags.MISSING);
    if (flags.isEmpty() && !hasAllocator()) {
      flags.add("-Dio.netty.tryReflectionSetAccessible=true");
      if (!JvmFlags.NEEDS_PREVIEW) {
        flags.add(JvmFlags.UNSAFE);
      }
    }
    boolean canRun = flags.isEmpty();
    if (ModuleLayer.boot().findModule(SIMD_MODULE).isEmpty()) {
      flags.add("--add-modules=" + SIMD_MODULE);
    }
    if (!flags.isEmpty()) {
      Log.say(
          "ArrayFuse %s. Start the driver and the executors with %s"
              .formatted(canRun ? "runs without SIMD" : "is off", String.join(" ", flags)));
    }
    if (canRun) {
      extensions.injectColumnar(_ -> new FusionRule());
    }
  }

  /// The allocator that Spark ships is Netty's, which has needs of its own.
  private static boolean hasAllocator() {
    try {
      new RootAllocator().close();
      return true;
    } catch (LinkageError | RuntimeException refused) {
      return false;
    }
  }
}
