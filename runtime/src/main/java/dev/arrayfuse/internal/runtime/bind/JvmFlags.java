package dev.arrayfuse.internal.runtime.bind;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.internal.columnar.memory.Native;
import java.lang.System.Logger.Level;
import java.lang.invoke.MethodHandles;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.util.MemoryUtil;

/// Names the flags that this JVM lacks, before a class fails to load for want of them.
public final class JvmFlags {
  /// Whether this is JDK 21, where the foreign memory API is a preview and `Unsafe` needs no flag.
  public static final boolean NEEDS_PREVIEW = Runtime.version().feature() == 21;

  public static final String UNSAFE = "--sun-misc-unsafe-memory-access=allow";

  public static final List<String> MISSING = missing();

  static {
    // Without it all works, but the JDK prints a warning that does not say what to add.
    if (MISSING.isEmpty()
        && !NEEDS_PREVIEW
        && System.getProperty("sun.misc.unsafe.memory.access") == null) {
      System.getLogger("dev.arrayfuse")
          .log(Level.WARNING, "Arrow uses sun.misc.Unsafe. Start Java with " + UNSAFE + ".");
    }
  }

  private JvmFlags() {}

  public static void check() {
    if (!MISSING.isEmpty()) {
      throw new ArrayFuseException(
          "MISSING_JVM_FLAG", "Start java with " + String.join(" ", MISSING), null);
    }
  }

  private static List<String> missing() {
    List<String> flags = new ArrayList<>();
    Module arrow = MemoryUtil.class.getModule();
    if (!Buffer.class.getModule().isOpen("java.nio", arrow)) {
      flags.add("--add-opens=java.base/java.nio=" + name(arrow));
    } else if (!loads(MemoryUtil.class)) {
      flags.add(UNSAFE);
    }
    if (!loads(Native.class)) {
      flags.add("--enable-native-access=" + name(Native.class.getModule()));
    }
    return List.copyOf(flags);
  }

  private static boolean loads(Class<?> type) {
    try {
      MethodHandles.lookup().ensureInitialized(type);
      return true;
    } catch (IllegalAccessException | LinkageError refused) {
      return false;
    }
  }

  private static String name(Module module) {
    return module.isNamed() ? module.getName() : "ALL-UNNAMED";
  }
}
