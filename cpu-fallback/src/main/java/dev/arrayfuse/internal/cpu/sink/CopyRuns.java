package dev.arrayfuse.internal.cpu.sink;

import dev.arrayfuse.internal.columnar.ArrowErrors;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.instruction.Appender;
import dev.arrayfuse.internal.cpu.instruction.Buffers;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.instruction.Window;
import dev.arrayfuse.internal.cpu.primitive.Masks;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.List;
import java.util.function.Function;

/// Stands for an inner loop that only stores what it reads, such as the bytes of the strings that a
/// filter keeps. It copies each parent's run whole, and spends nothing on those that are dropped.
public final class CopyRuns extends Instruction {
  private final Window window;
  private final Appender appender;
  private final Register keep;
  private final Register start;
  private final Register length;
  private final int[] positions = new int[Tile.CAPACITY];

  private CopyRuns(
      Frame frame,
      Window window,
      Appender appender,
      Register keep,
      Register start,
      Register length) {
    super(frame, List.of(keep, start, length));
    this.window = window;
    this.appender = appender;
    this.keep = keep;
    this.start = start;
    this.length = length;
  }

  public static boolean replaces(Loop loop) {
    return !loop.domain().isRows()
        && loop.inner().isEmpty()
        && loop.sinks().stream()
            .allMatch(
                sink ->
                    sink instanceof Sink.Store store
                        && store.storage() != Storage.BIT
                        && store.keep().domain().depth() < loop.domain().depth()
                        && store.value().domain().equals(loop.domain())
                        && store.value().node() instanceof Node.Read read
                        && read.source().storage() == store.storage());
  }

  /// For one sink of a loop that it [#replaces].
  ///
  /// @param registers those of the parent, whose frame this is
  public static CopyRuns of(
      Sink sink, Frame frame, Buffers buffers, Function<Value, Register> registers) {
    Sink.Store store = (Sink.Store) sink;
    Node.Read read = (Node.Read) store.value().node();
    return new CopyRuns(
        frame,
        buffers.reader(read.source()),
        buffers.appender(store),
        registers.apply(store.keep()),
        registers.apply(read.start()),
        registers.apply(store.over().length()));
  }

  /// For a store of strings, which are runs of all memory.
  public static CopyRuns ofSpans(
      Frame frame, Appender appender, Register keep, Register address, Register length) {
    return new CopyRuns(frame, new Window(Storage.I8), appender, keep, address, length);
  }

  @Override
  protected void run() {
    int size = frame.tile.size;
    long kept = keep.dense();
    long lengths = Native.bounded(length.dense());
    long starts = Native.bounded(start.dense());
    long total = 0;
    int count = 0;
    for (int base = 0; base < size; base += Long.SIZE) {
      for (long word = Masks.word(kept, base) & Bits.lowMask(Math.min(Long.SIZE, size - base));
          word != 0;
          word &= word - 1) {
        int position = base + Long.numberOfTrailingZeros(word);
        total += Native.getInt(lengths + 4L * position);
        positions[count++] = position;
      }
    }
    long target = appender.extend(ArrowErrors.checkedCount(total));
    long end = target + window.storage.bytes(total);
    long source = window.address(0);
    int shift = Integer.numberOfTrailingZeros(window.storage.bits() / Byte.SIZE);
    boolean isSpans = start.lane == Lane.I64;
    for (int i = 0; i < count; i++) {
      long from =
          source
              + (isSpans
                  ? Native.getLong(starts + 8L * positions[i])
                  : (long) Native.getInt(starts + 4L * positions[i]) << shift);
      long bytes = (long) Native.getInt(lengths + 4L * positions[i]) << shift;
      Bytes.copyAhead(from, target, bytes, end);
      target += bytes;
    }
  }
}
