package dev.arrayfuse.internal.cpu.fused;

import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.INEG;

import dev.arrayfuse.internal.cpu.bytecode.Code;
import dev.arrayfuse.internal.cpu.bytecode.MemoryCode;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/// Spells a generated loop's values, each as a vector or mask in a variable.
final class ValueCode {
  /// @param lane the type of its vector or, for a mask, of the vectors that it fits
  private record Variable(int slot, Lane lane) {}

  private final Code code;
  private final VectorCode vectors;
  private final Cursor cursor;
  private final Map<Value, Variable> variables = new HashMap<>();
  private final Map<Value, Integer> addresses;
  private final int laneNumbers;
  private final int laneBits;
  private int insideMask;

  ValueCode(Code code, VectorCode vectors, Cursor cursor, Map<Value, Integer> addresses) {
    this.code = code;
    this.vectors = vectors;
    this.cursor = cursor;
    this.addresses = addresses;
    vectors.laneNumbers();
    laneNumbers = vectors.pop();
    vectors.constant(Lane.I32, 1);
    vectors.binary(Lane.I32, "LSHL", vectors.pop(), laneNumbers);
    laneBits = vectors.pop();
  }

  int vector(Value value) {
    return variable(value).slot();
  }

  /// A `BOOL` as a mask for vectors of that lane.
  int mask(Value value, Lane lane) {
    return cast(variable(value), lane);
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
    return cast(new Variable(insideMask, Lane.I32), lane);
  }

  void defineInside() {
    vectors.broadcast(Lane.I32, () -> code.iload(cursor.remaining));
    vectors.compare(Lane.I32, "LT", laneNumbers, vectors.pop());
    insideMask = vectors.pop();
  }

  void define(Value value) {
    Lane lane = value.lane() == Lane.BOOL ? Lane.I32 : value.lane();
    switch (value.node()) {
      case Node.Constant(long bits) when value.lane() == Lane.BOOL ->
          maskOfBits(() -> code.constant((int) -bits));
      case Node.Constant(long bits) -> vectors.constant(lane, bits);
      case Node.Index _ -> {
        vectors.broadcast(
            lane, () -> code.iload(cursor.position).iload(cursor.indexShift).op(IADD));
        vectors.binary(lane, "ADD", laneNumbers, vectors.pop());
      }
      case Node.Apply(Op op, List<Value> operands) -> lane = apply(op, operands, value.lane());
      default -> load(value, Objects.requireNonNull(addresses.get(value)));
    }
    variables.put(value, new Variable(vectors.pop(), lane));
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

  /// Pushes the result, and returns the lane of its vector or mask.
  private Lane apply(Op op, List<Value> operands, Lane result) {
    Variable a = variable(operands.getFirst());
    Value last = operands.getLast();
    Lane lane = a.lane();
    if (last.lane() == Lane.BOOL) {
      if (op == Op.NOT) {
        vectors.maskNot(a.slot());
      } else {
        vectors.maskLogic(op.name().toLowerCase(Locale.ROOT), a.slot(), mask(last, lane));
      }
      return lane;
    }
    switch (op) {
      case ADD, SUB, MUL, DIV, MIN, MAX, AND, OR, XOR ->
          vectors.binary(lane, op.name(), a.slot(), vector(last));
      case NEG, ABS, NOT, SQRT -> vectors.unary(lane, op.name(), a.slot());
      case SHL -> shift("LSHL", a, last);
      case SHR -> shift("ASHR", a, last);
      case USHR -> shift("LSHR", a, last);
      case EQ, LT, LE -> vectors.compare(lane, op.name(), a.slot(), vector(last));
      case SELECT -> vectors.select(result, cast(a, result), vector(operands.get(1)), vector(last));
      case TO_I32, TO_I64, TO_F32, TO_F64 -> vectors.convert(lane, result, a.slot());
      case BITCAST -> {
        code.aload(a.slot());
        vectors.reinterpret(result);
      }
      case REM, POPCOUNT, FLOOR, ADD_OVERFLOWS, SUB_OVERFLOWS, MUL_OVERFLOWS ->
          throw new IllegalArgumentException(op + " has no SIMD form");
    }
    return result == Lane.BOOL ? lane : result;
  }

  private void shift(String operator, Variable value, Value count) {
    if (count.node() instanceof Node.Constant(long bits)) {
      vectors.shift(value.lane(), operator, value.slot(), (int) bits);
    } else {
      vectors.binary(value.lane(), operator, value.slot(), vector(count));
    }
  }

  private int cast(Variable mask, Lane lane) {
    if (mask.lane() == lane) {
      return mask.slot();
    }
    vectors.maskCast(mask.slot(), lane);
    return vectors.pop();
  }

  private Variable variable(Value value) {
    return Objects.requireNonNull(variables.get(value));
  }
}
