package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.hof.backend.RowBlocks;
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

  /// How many inputs get a kernel's parameter of their own, which a copy that the device keeps
  /// needs. Every device has room for that many.
  public static final int MOST_OWN_BUFFERS = 96;

  /// How a kernel reads an input.
  public enum Form {
    PLAIN,
    /// The values of [dev.arrayfuse.internal.hof.backend.RowBlocks], if the batch has those. Else
    /// the plain ones stand in.
    BLOCKS,
    /// Their starts, for which the lists' own stand in.
    BLOCK_STARTS
  }

  /// A buffer that goes up.
  ///
  /// @param index among the program's inputs, of the plain buffer
  /// @param number among the plan's
  /// @param cell holds its start, which for a bitmap is counted in bits
  /// @param sizeCell holds its count or, for the starts of blocks, the step to a row's next element
  public record Input(
      Source.Input source, Form form, int index, int number, int cell, int sizeCell) {
    /// What it is in a batch with no blocks.
    public Source.Input plain() {
      return form == Form.BLOCK_STARTS ? RowBlocks.ofLists(source, Source.Part.STARTS) : source;
    }

    public boolean hasOwnBuffer() {
      return number < MOST_OWN_BUFFERS;
    }

    String buffer() {
      return hasOwnBuffer() ? "in" + number : "in";
    }

    String array() {
      return "AT(%s, %s, %s)".formatted(Spelling.type(plain().storage()), buffer(), cell);
    }
  }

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
