package dev.arrayfuse.internal.cpu.sink;

/// Where one effect of a generated loop goes.
public interface Outlet {
  /// The address for this tile.
  long open();

  /// Runs after the loop, with what that left in the effect's slot.
  default void close(long reported) {}
}
