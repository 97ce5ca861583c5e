package dev.arrayfuse.internal.cpu.lanes;

import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LMUL;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.arrayfuse.internal.cpu.bytecode.Code;
import dev.arrayfuse.internal.cpu.bytecode.MemoryCode;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.ir.Lane;

/// Spells the walk of a generated loop over as many positions as its tile has. Addresses and
/// positions are masked, which changes none but lets the JIT compiler drop all bounds checks.
final class Stretch {
  /// So many positions of a block of rows stay in the nearest cache.
  static final int POSITIONS = 128;

  private static final int SLOTS = 1;
  private static final int THE_TILE = 2;

  private final Code code;
  private final int count;
  private final int position;

  /// It returns at once if there are no positions.
  Stretch(Code code) {
    this.code = code;
    count = code.aload(THE_TILE).getField(Tile.class, "size", int.class).pop(Lane.I32);
    code.iload(count).unless(IFNE, () -> code.op(RETURN));
    position = code.constant(0).pop(Lane.I32);
  }

  static Tile tile(int positions) {
    Tile tile = new Tile(1);
    tile.add(0, 0, positions);
    return tile;
  }

  /// Returns the variable that holds the address in that slot.
  int address(int slot) {
    code.aload(SLOTS).constant(slot).op(LALOAD);
    MemoryCode.boundAddress(code);
    return code.pop(Lane.I64);
  }

  /// Repeats the body for that many positions at a time.
  void inStepsOf(int positions, Runnable body) {
    code.doWhile(
        IF_ICMPLT,
        () -> {
          body.run();
          code.iload(position)
              .constant(positions)
              .op(IADD)
              .constant(Tile.POSITION_MASK)
              .op(IAND)
              .store(Lane.I32, position)
              .iload(position)
              .iload(count);
        });
  }

  /// Pushes `address + offset`.
  Runnable at(int address, long offset) {
    return () -> code.load(Lane.I64, address).constant(offset).op(LADD);
  }

  /// Pushes `address + (position >> shift) * stride + offset`.
  Runnable at(int address, int shift, long stride, long offset) {
    return () ->
        code.load(Lane.I64, address)
            .iload(position)
            .constant(Tile.POSITION_MASK)
            .op(IAND)
            .constant(shift)
            .op(IUSHR, I2L)
            .constant(stride)
            .op(LMUL, LADD)
            .constant(offset)
            .op(LADD);
  }
}
