package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.instruction.Window;
import dev.arrayfuse.internal.cpu.primitive.Masks;
import dev.arrayfuse.internal.cpu.primitive.Range;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Storage;
import java.util.List;

/// Loads from computed positions, each of which is checked. Each width has its own loop, so that
/// the JIT compiler's profile of one does not slow another.
public final class Gather extends Instruction {
  private final Register out;
  private final Window window;
  private final Register position;

  private final Register shifted;
  private final Range range = new Range();

  public Gather(Frame frame, Register out, Window window, Register position) {
    this(frame, out, window, position, new Register(Lane.I32, frame));
  }

  private Gather(Frame frame, Register out, Window window, Register position, Register shifted) {
    super(frame, List.of(position, out, shifted));
    this.out = out;
    this.window = window;
    this.position = position;
    this.shifted = shifted;
  }

  @Override
  protected void run() {
    if (position.isUniform()) {
      out.setUniform(window.get(position.operand()));
      return;
    }
    int count = frame.tile.size;
    long positions = position.operand();
    boolean isInside = window.storage == Storage.BIT && areInside(positions, count);
    if (isInside && window.isAllValid()) {
      out.setUniform(1);
      return;
    }
    long values = out.allocate();
    switch (window.storage) {
      case BIT -> {
        if (isInside && window.count() <= Integer.SIZE) {
          bitsOfWord(values, positions, count);
        } else if (isInside) {
          bitsInside(values, positions, count, window.address(0), window.bitOffset());
        } else {
          bits(values, positions, count);
        }
      }
      case I8 -> bytes(values, positions, count, window.address(0), window.count());
      case I16 -> shorts(values, positions, count, window.address(0), window.count());
      case I32, F32 -> ints(values, positions, count, window.address(0), window.count());
      case I64, F64 -> longs(values, positions, count, window.address(0), window.count());
    }
    out.settle();
  }

  /// Not negative: one that was is now too large.
  private static long at(long positions, long i) {
    return Integer.toUnsignedLong(Native.getInt(positions + i * Integer.BYTES));
  }

  private boolean areInside(long positions, int count) {
    frame.primitives.measure(range, Lane.I32, positions, count);
    return range.isWithin(0, window.count() - 1);
  }

  /// A short source, such as a test of each entry of a small dictionary, needs no loads: a shift
  /// brings the bit to the sign.
  private void bitsOfWord(long values, long positions, int count) {
    int word =
        Integer.reverse(
            (int) Bits.read(window.address(0), window.bitOffset(), (int) window.count()));
    frame
        .primitives
        .elementwise(Op.SHL, Lane.I32, 0b01)
        .run(shifted.allocate(), word, positions, 0, count);
    frame.primitives.elementwise(Op.LT, Lane.I32, 0b10).run(values, shifted.operand(), 0, 0, count);
  }

  private static void bitsInside(long values, long positions, int count, long source, int first) {
    for (int base = 0; base < count; base += Long.SIZE) {
      long word = 0;
      for (int i = Math.min(count, base + Long.SIZE) - 1; i >= base; i--) {
        long bit = first + at(positions, i);
        word = word << 1 | (Native.getByte(source + (bit >>> 3)) >>> (bit & 7) & 1);
      }
      Masks.setWord(values, base, word);
    }
  }

  private void bits(long values, long positions, int count) {
    long size = window.count();
    long source = size == 0 ? 0 : window.address(0);
    int first = window.bitOffset();
    for (int base = 0; base < count; base += Long.SIZE) {
      long word = 0;
      for (int i = base; i < Math.min(count, base + Long.SIZE); i++) {
        long at = at(positions, i);
        long isInside = (at - size) >>> 63;
        long bit = first + (at & -isInside);
        word |=
            (source == 0 ? isInside : Native.getByte(source + (bit >>> 3)) >>> (bit & 7) & isInside)
                << i;
      }
      Masks.setWord(values, base, word);
    }
  }

  private static void bytes(long values, long positions, int count, long source, long size) {
    for (long i = 0; i < count; i++) {
      long at = at(positions, i);
      Native.putInt(values + i * Integer.BYTES, at < size ? Native.getByte(source + at) : 0);
    }
  }

  private static void shorts(long values, long positions, int count, long source, long size) {
    for (long i = 0; i < count; i++) {
      long at = at(positions, i);
      Native.putInt(
          values + i * Integer.BYTES, at < size ? Native.getShort(source + at * Short.BYTES) : 0);
    }
  }

  private static void ints(long values, long positions, int count, long source, long size) {
    for (long i = 0; i < count; i++) {
      long at = at(positions, i);
      Native.putInt(
          values + i * Integer.BYTES, at < size ? Native.getInt(source + at * Integer.BYTES) : 0);
    }
  }

  private static void longs(long values, long positions, int count, long source, long size) {
    for (long i = 0; i < count; i++) {
      long at = at(positions, i);
      Native.putLong(
          values + i * Long.BYTES, at < size ? Native.getLong(source + at * Long.BYTES) : 0);
    }
  }
}
