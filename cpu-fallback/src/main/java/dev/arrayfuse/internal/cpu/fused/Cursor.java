package dev.arrayfuse.internal.cpu.fused;

import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.LMUL;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.arrayfuse.internal.cpu.bytecode.Code;
import dev.arrayfuse.internal.cpu.bytecode.MemoryCode;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;

/// Spells the walk of a generated loop over its tile, and the addresses on the way. Addresses and
/// positions are masked, which changes none but lets the JIT compiler drop all bounds checks.
final class Cursor {

  private static final int SLOTS = 1;
  private static final int THE_TILE = 2;

  /// The variable with the position of the segment's parent.
  int parent;

  /// The variable that, added to a position, gives its index within the parent.
  int indexShift;

  /// The variable with the position of the vector's first lane.
  int position;

  /// The variable with the distance from there to the segment's end.
  int remaining;

  /// The variable with the number of lanes before that end.
  int inside;

  /// The variable with a bit for each of those lanes.
  int insideBits;

  private final Code code;

  private int begin;
  private int end;
  private int round;

  Cursor(Code code) {
    this.code = code;
  }

  /// A new `int` variable.
  int zero() {
    return code.constant(0).pop(Lane.I32);
  }

  /// Returns the variable that holds the address in that slot.
  int address(int slot) {
    code.aload(SLOTS).constant(slot).op(LALOAD);
    MemoryCode.boundAddress(code);
    return code.pop(Lane.I64);
  }

  /// Writes an `int` variable to that slot.
  void report(int slot, int variable) {
    code.aload(SLOTS).constant(slot).iload(variable).op(I2L, LASTORE);
  }

  /// Pushes the address of a number or, for a `BOOL`, of the byte with its bit.
  Runnable at(int address, Lane lane, int positionVariable) {
    return () -> {
      code.load(Lane.I64, address).iload(positionVariable);
      bound();
      if (lane == Lane.BOOL) {
        code.constant(3).op(IUSHR, I2L, LADD);
      } else {
        code.op(I2L).constant(lane.storage().bytes(1)).op(LMUL, LADD);
      }
    };
  }

  /// Pushes an `int` whose low 16 bits are those of a bitmap from that position on.
  void bits(int address, int positionVariable) {
    MemoryCode.load(code, Lane.I32, at(address, Lane.BOOL, positionVariable));
    code.iload(positionVariable).constant(7).op(IAND, IUSHR);
  }

  void returnIfEmpty() {
    code.aload(THE_TILE)
        .getField(Tile.class, "size", int.class)
        .unless(IFNE, () -> code.op(RETURN));
  }

  /// Takes the whole tile as one segment.
  void wholeTile(Runnable body) {
    begin = zero();
    code.aload(THE_TILE).getField(Tile.class, "size", int.class);
    bound();
    end = code.pop(Lane.I32);
    body.run();
  }

  void eachSegment(Runnable body) {
    int parents = array("parent");
    int firsts = array("first");
    int begins = array("begin");
    int segments = code.aload(THE_TILE).getField(Tile.class, "segments", int.class).pop(Lane.I32);
    int segment = zero();
    code.doWhile(
        IF_ICMPLT,
        () -> {
          code.aload(begins).iload(segment).op(IALOAD);
          bound();
          begin = code.pop(Lane.I32);
          code.aload(begins).iload(segment).constant(1).op(IADD, IALOAD);
          bound();
          end = code.pop(Lane.I32);
          parent = code.aload(parents).iload(segment).op(IALOAD).pop(Lane.I32);
          indexShift =
              code.aload(firsts).iload(segment).op(IALOAD).iload(begin).op(ISUB).pop(Lane.I32);
          body.run();
          code.increment(segment, 1).iload(segment).iload(segments);
        });
  }

  /// The last vector reaches past the segment's end. What it writes there, the next one writes
  /// again.
  void eachRound(int lanes, Runnable body) {
    round = code.iload(begin).pop(Lane.I32);
    code.doWhile(
        IF_ICMPLT,
        () -> {
          body.run();
          // The mask makes this no counted loop, to which the JIT compiler would add costly
          // preludes.
          code.iload(round).constant(lanes).op(IADD);
          bound();
          code.store(Lane.I32, round).iload(round).iload(end);
        });
  }

  /// Moves to a vector within the round.
  void moveTo(int offset, int lanes) {
    position = code.iload(round).constant(offset).op(IADD).pop(Lane.I32);
    remaining = code.iload(end).iload(position).op(ISUB).pop(Lane.I32);
    code.iload(remaining).constant(lanes);
    code.operator(Op.MIN, Lane.I32);
    if (offset > 0) {
      code.constant(0);
      code.operator(Op.MAX, Lane.I32);
    }
    inside = code.pop(Lane.I32);
    insideBits = code.constant(1).iload(inside).op(ISHL).constant(1).op(ISUB).pop(Lane.I32);
  }

  private int array(String field) {
    return code.aload(THE_TILE).getField(Tile.class, field, int[].class).pop(Lane.REF);
  }

  private void bound() {
    code.constant(Tile.POSITION_MASK).op(IAND);
  }
}
