package dev.arrayfuse.internal.cpu.region;

import java.util.Locale;

/// When a loop changes from primitives to generated code. The answers are the same.
public enum Fusion {
  NEVER,
  /// Once it has seen enough data, and the JIT compiler has optimized that code.
  HOT,
  /// From the first tile, however slow that is. It is for checking the generated code.
  ALWAYS;

  private static final String PROPERTY = "arrayfuse.cpu.fusion";

  public static Fusion configured() {
    String name = System.getProperty(PROPERTY, "hot");
    for (Fusion fusion : values()) {
      if (fusion.name().equals(name.toUpperCase(Locale.ROOT))) {
        return fusion;
      }
    }
    throw new IllegalArgumentException(
        "-D" + PROPERTY + " takes hot, always or never, and not " + name + ".");
  }
}
