package dev.arrayfuse.internal.hof.backend;

/// A compiled program. Many threads may run it at once.
public interface Executable extends AutoCloseable {
  /// Fills and finishes every result of the batch, which has at least one row. Rows that fail are a
  /// result like any other, so bad data raises nothing here.
  ///
  /// @return false if the batch is too large for this back end, so that the caller must split it
  /// @throws DeviceException if a device fails
  boolean run(Batch batch);

  /// Makes ready what it reads of those rows, for batches that are [Batch#resident] in them.
  ///
  /// @return false if it has no room, so that they must come as ordinary batches
  default boolean keep(Resident rows, Tally tally) {
    return true;
  }

  @Override
  void close();
}
