package dev.arrayfuse.internal.cpu.fused;

import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.INEG;

import dev.arrayfuse.internal.cpu.bytecode.Code;
import dev.arrayfuse.internal.cpu.bytecode.MemoryCode;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.Map;
import java.util.Objects;

/// Spells a generated loop's values, each as a vector or mask in a variable.
final class ValueCode {
  private final Code code;
  private final VectorCode vectors;
  private final Cursor cursor;
  private final OperationCode operations;
  private final Map<Value, Integer> addresses;
  private final int laneNumbers;
  private final int laneBits;
  private int insideMask;

  ValueCode(Code code, VectorCode vectors, Cursor cursor, Map<Value, Integer> addresses) {
    this.code = code;
    this.vectors = vectors;
    this.cursor = cursor;
    this.addresses = addresses;
    operations = new OperationCode(code, vectors);
    vectors.laneNumbers();
    laneNumbers = vectors.pop();
    vectors.constant(Lane.I32, 1);
    vectors.binary(Lane.I32, "LSHL", vectors.pop(), laneNumbers);
    laneBits = vectors.pop();
  }

  int vector(Value value) {
    return operations.vector(value);
  }

  /// A `BOOL` as a mask for vectors of that lane.
  int mask(Value value, Lane lane) {
    return operations.mask(value, lane);
  }

  /// Pushes an `int` with a bit for each lane of the segment in which a `BOOL` is true.
  void bits(Value value) {
    vectors.maskBits(vector(value));
    code.iload(cursor.insideBits).op(IAND);
  }

  /// Pushes a mask in which no lane is set.
  void noLane() {
    vectors.compare(Lane.I32, "LT", laneNumbers, laneNumbers);
  }

  /// The mask of the lanes before the segment's end.
  int inside(Lane lane) {
    if (lane == Lane.I32) {
      return insideMask;
    }
    vectors.maskCast(insideMask, lane);
    return vectors.pop();
  }

  void defineInside() {
    vectors.broadcast(Lane.I32, () -> code.iload(cursor.remaining));
    vectors.compare(Lane.I32, "LT", laneNumbers, vectors.pop());
    insideMask = vectors.pop();
  }

  void define(Value value) {
    if (value.isConstant() || value.node() instanceof Node.Apply) {
      operations.define(value);
      return;
    }
    if (value.node() instanceof Node.Index) {
      vectors.broadcast(
          Lane.I32, () -> code.iload(cursor.position).iload(cursor.indexShift).op(IADD));
      vectors.binary(Lane.I32, "ADD", laneNumbers, vectors.pop());
    } else {
      load(value, Objects.requireNonNull(addresses.get(value)));
    }
    operations.bind(value, vectors.pop());
  }

  private void load(Value input, int address) {
    Lane lane = input.lane();
    if (lane == Lane.BOOL && Strand.isCaptured(input)) {
      cursor.bits(address, cursor.parent);
      code.constant(1).op(IAND, INEG);
      int everyLane = code.pop(Lane.I32);
      maskOfBits(() -> code.iload(everyLane));
    } else if (lane == Lane.BOOL) {
      maskOfBits(() -> cursor.bits(address, cursor.position));
    } else if (Strand.isCaptured(input)) {
      vectors.broadcast(
          lane, () -> MemoryCode.load(code, lane, cursor.at(address, lane, cursor.parent)));
    } else {
      vectors.load(lane, cursor.at(address, lane, cursor.position));
    }
  }

  /// `VectorMask.fromLong` has no instructions on NEON.
  private void maskOfBits(Runnable bits) {
    vectors.broadcast(Lane.I32, bits);
    vectors.binary(Lane.I32, "AND", vectors.pop(), laneBits);
    vectors.compare(Lane.I32, "EQ", vectors.pop(), laneBits);
  }
}
