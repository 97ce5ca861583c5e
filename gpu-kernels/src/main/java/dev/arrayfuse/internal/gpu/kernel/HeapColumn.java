package dev.arrayfuse.internal.gpu.kernel;

/// A region of the heap that kernels fill.
///
/// @param cell where the device finds the region's start
/// @param width the bytes of one entry
public record HeapColumn(int cell, PositionCount extent, Shape shape, int width) {
  /// How many entries a column has.
  public enum Shape {
    /// One for each position.
    VALUES,
    /// One for each position, and one for the end.
    SUMS,
    /// One for each 32 positions of every work-group, and one for the end.
    WORDS,
    /// One for each row and work-group.
    PIECES,
    /// One for each tile of a scan.
    TILES
  }

  public long bytes(long positions, int rows, KernelTarget target) {
    long groups = target.groups(positions);
    return width
        * switch (shape) {
          case VALUES -> positions;
          case SUMS -> positions + 1;
          case WORDS -> groups * (target.groupSize() / Integer.SIZE) + 1;
          case PIECES -> rows + groups;
          case TILES -> ScanStep.tiles(positions, target);
        };
  }
}
