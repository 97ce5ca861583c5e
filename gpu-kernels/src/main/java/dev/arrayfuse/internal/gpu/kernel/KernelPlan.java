package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A program as a device runs it.
///
/// @param cells the size of the table at the start of the heap
/// @param inputs those that the kernels read
/// @param outputs one for each of the program's results
public record KernelPlan(
    String source,
    int cells,
    List<Input> inputs,
    List<HeapColumn> columns,
    List<Command> commands,
    List<Output> outputs) {
  /// The cell that holds 1.
  public static final int ONE_CELL = 0;

  public static final int ROWS_CELL = 1;

  /// What the cell of a column holds in a batch that does without it.
  public static final long ABSENT = -1;

  /// A buffer that goes up.
  ///
  /// @param index among the program's inputs
  /// @param cell holds its start, which for a bitmap is counted in bits
  public record Input(Source.Input source, int index, int cell, int countCell) {}

  /// A store that comes back.
  ///
  /// @param values null if they are all one constant bit
  /// @param optional the columns to leave absent if the host knows the bit that they would repeat
  public record Output(
      Sink.Store store,
      PositionCount extent,
      @Nullable HeapColumn values,
      List<HeapColumn> optional) {}
}
