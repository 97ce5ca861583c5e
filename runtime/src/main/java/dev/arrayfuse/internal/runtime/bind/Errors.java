package dev.arrayfuse.internal.runtime.bind;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.internal.columnar.ColumnException;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.function.Supplier;
import org.apache.arrow.memory.OutOfMemoryException;
import org.jspecify.annotations.Nullable;

/// Turns the failures that are no bugs into the public exception.
public final class Errors {
  private Errors() {}

  public static <T extends @Nullable Object> T translating(Supplier<T> work) {
    try {
      return work.get();
    } catch (SqlException e) {
      throw new ArrayFuseException(e.condition(), String.valueOf(e.getMessage()), e);
    } catch (ColumnException e) {
      throw new ArrayFuseException(
          e.condition(), Diagnostics.sentence(String.valueOf(e.getMessage())), e);
    } catch (OutOfMemoryException e) {
      throw new ArrayFuseException(
          "OUT_OF_MEMORY",
          "There is not enough memory for this batch. Raise the allocator's limit, or use smaller batches. "
              + e.getMessage(),
          e);
    } catch (Stacks.Refused e) {
      throw new ArrayFuseException("OUT_OF_MEMORY", String.valueOf(e.getMessage()), e);
    } catch (OutOfMemoryError e) {
      throw new ArrayFuseException(
          "OUT_OF_MEMORY",
          "The JVM ran out of memory (%s). Raise -Xmx, or use smaller batches or values."
              .formatted(e.getMessage()),
          e);
    } catch (Interrupts.Stopped e) {
      throw new ArrayFuseException("INTERRUPTED", String.valueOf(e.getMessage()), e);
    } catch (DeviceException e) {
      throw new ArrayFuseException("DEVICE_FAILED", String.valueOf(e.getMessage()), e);
    }
  }

  /// Throws what was caught earlier or on another thread, if anything was.
  public static void rethrow(@Nullable Throwable caught) {
    switch (caught) {
      case null -> {}
      case Error e -> throw e;
      case RuntimeException e -> throw e;
      case IOException e -> throw new UncheckedIOException(e);
      default -> throw new UndeclaredThrowableException(caught);
    }
  }
}
