package dev.arrayfuse.internal.cpu.fused;

import dev.arrayfuse.internal.cpu.bytecode.MemoryCode;
import dev.arrayfuse.internal.cpu.bytecode.StackCode;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.ir.Lane;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;

/// Spells the walk of a generated loop over its tile, and the addresses on the way. Addresses and
/// positions are masked, which changes none but lets the JIT compiler drop all bounds checks.
final class Cursor {
  private static final ClassDesc TILE = ClassDesc.of(Tile.class.getName());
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

  private final CodeBuilder code;

  private int begin;
  private int end;
  private int round;

  Cursor(CodeBuilder code) {
    this.code = code;
  }

  /// A new `int` variable.
  int zero() {
    code.iconst_0();
    return StackCode.pop(code, TypeKind.INT);
  }

  /// Returns the variable that holds the address in that slot.
  int address(int slot) {
    code.aload(SLOTS).loadConstant(slot).laload();
    MemoryCode.boundAddress(code);
    return StackCode.pop(code, TypeKind.LONG);
  }

  /// Writes an `int` variable to that slot.
  void report(int slot, int variable) {
    code.aload(SLOTS).loadConstant(slot).iload(variable).i2l().lastore();
  }

  /// Pushes the address of a number or, for a `BOOL`, of the byte with its bit.
  Runnable at(int address, Lane lane, int positionVariable) {
    return () -> {
      code.lload(address).iload(positionVariable);
      bound();
      if (lane == Lane.BOOL) {
        code.iconst_3().iushr().i2l().ladd();
      } else {
        code.i2l().loadConstant(lane.storage().bytes(1)).lmul().ladd();
      }
    };
  }

  /// Pushes an `int` whose low 16 bits are those of a bitmap from that position on.
  void bits(int address, int positionVariable) {
    MemoryCode.load(code, Lane.I32, at(address, Lane.BOOL, positionVariable));
    code.iload(positionVariable).loadConstant(7).iand().iushr();
  }

  void returnIfEmpty() {
    code.aload(THE_TILE)
        .getfield(TILE, "size", ConstantDescs.CD_int)
        .ifThen(Opcode.IFEQ, CodeBuilder::return_);
  }

  /// Takes the whole tile as one segment.
  void wholeTile(Runnable body) {
    begin = zero();
    code.aload(THE_TILE).getfield(TILE, "size", ConstantDescs.CD_int);
    bound();
    end = StackCode.pop(code, TypeKind.INT);
    body.run();
  }

  void eachSegment(Runnable body) {
    int parents = array("parent");
    int firsts = array("first");
    int begins = array("begin");
    code.aload(THE_TILE).getfield(TILE, "segments", ConstantDescs.CD_int);
    int segments = StackCode.pop(code, TypeKind.INT);
    int segment = zero();
    Label next = code.newBoundLabel();
    code.aload(begins).iload(segment).iaload();
    bound();
    begin = StackCode.pop(code, TypeKind.INT);
    code.aload(begins).iload(segment).iconst_1().iadd().iaload();
    bound();
    end = StackCode.pop(code, TypeKind.INT);
    code.aload(parents).iload(segment).iaload();
    parent = StackCode.pop(code, TypeKind.INT);
    code.aload(firsts).iload(segment).iaload().iload(begin).isub();
    indexShift = StackCode.pop(code, TypeKind.INT);
    body.run();
    code.iinc(segment, 1).iload(segment).iload(segments).if_icmplt(next);
  }

  /// The last vector reaches past the segment's end. What it writes there, the next one writes
  /// again.
  void eachRound(int lanes, Runnable body) {
    code.iload(begin);
    round = StackCode.pop(code, TypeKind.INT);
    Label next = code.newBoundLabel();
    body.run();
    // The mask makes this no counted loop, to which the JIT compiler would add costly preludes.
    code.iload(round).loadConstant(lanes).iadd();
    bound();
    code.istore(round).iload(round).iload(end).if_icmplt(next);
  }

  /// Moves to a vector within the round.
  void moveTo(int offset, int lanes) {
    code.iload(round).loadConstant(offset).iadd();
    position = StackCode.pop(code, TypeKind.INT);
    code.iload(end).iload(position).isub();
    remaining = StackCode.pop(code, TypeKind.INT);
    code.iload(remaining).loadConstant(lanes);
    StackCode.math(code, "min", Lane.I32, 2);
    if (offset > 0) {
      code.iconst_0();
      StackCode.math(code, "max", Lane.I32, 2);
    }
    inside = StackCode.pop(code, TypeKind.INT);
    code.iconst_1().iload(inside).ishl().iconst_1().isub();
    insideBits = StackCode.pop(code, TypeKind.INT);
  }

  private int array(String field) {
    code.aload(THE_TILE).getfield(TILE, field, ConstantDescs.CD_int.arrayType());
    return StackCode.pop(code, TypeKind.REFERENCE);
  }

  private void bound() {
    code.loadConstant(Tile.POSITION_MASK).iand();
  }
}
