package dev.arrayfuse.it;

import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/// Has the CPU generate its loops from the first tile, where it otherwise waits for much data.
public final class EagerLoops implements BeforeEachCallback, AfterEachCallback {
  public static final String PROPERTY = "arrayfuse.cpu.fusion";

  @Override
  public void beforeEach(ExtensionContext context) {
    System.setProperty(PROPERTY, "always");
  }

  @Override
  public void afterEach(ExtensionContext context) {
    System.clearProperty(PROPERTY);
  }
}
