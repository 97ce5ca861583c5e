package dev.arrayfuse.it.safety;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.arrayfuse.ArrayFuseException;
import org.junit.jupiter.api.function.Executable;

final class Refusals {
  private Refusals() {}

  static ArrayFuseException assertRefused(String condition, Executable work) {
    ArrayFuseException error = assertThrows(ArrayFuseException.class, work);
    assertEquals(condition, error.condition(), error.getMessage());
    assertEquals(0, error.getSuppressed().length);
    return error;
  }
}
