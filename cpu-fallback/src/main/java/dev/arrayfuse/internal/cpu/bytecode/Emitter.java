package dev.arrayfuse.internal.cpu.bytecode;

import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.FCMPG;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.IF_ICMPNE;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LMUL;
import static org.objectweb.asm.Type.BOOLEAN_TYPE;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.ScalarOps;
import dev.arrayfuse.internal.hof.ir.Signatures;
import java.util.List;
import org.objectweb.asm.Type;

/// Spells the IR's operations in bytecode. Every value lives in a local variable.
public final class Emitter {
  public record Local(Lane lane, int slot) {}

  private static final Type NATIVE = Type.getType(Native.class);
  private static final Type SCALAR_OPS = Type.getType(ScalarOps.class);

  private final Code code;

  public Emitter(Code code) {
    this.code = code;
  }

  public Local constant(Lane lane, long bits) {
    code.constant(bits).decode(lane);
    return pop(lane);
  }

  public Local load(Lane lane, Local address, Local index) {
    if (lane == Lane.BOOL) {
      pushCell(lane, address, index);
      code.callStatic(NATIVE, "getBit", BOOLEAN_TYPE, LONG_TYPE, LONG_TYPE);
    } else {
      MemoryCode.load(code, lane, () -> pushCell(lane, address, index));
    }
    return pop(lane);
  }

  public void store(Local value, Local address, Local index) {
    Lane lane = value.lane();
    if (lane == Lane.BOOL) {
      pushCell(lane, address, index);
      push(value);
      code.callStatic(NATIVE, "putBit", VOID_TYPE, LONG_TYPE, LONG_TYPE, BOOLEAN_TYPE);
    } else {
      MemoryCode.store(code, lane, () -> pushCell(lane, address, index), () -> push(value));
    }
  }

  /// The address of a number.
  public Local cell(Lane lane, Local address, Local index) {
    pushCell(lane, address, index);
    return pop(Lane.I64);
  }

  public void assign(Local target, Local value) {
    push(value);
    code.store(target.lane(), target.slot());
  }

  public Local copy(Local value) {
    push(value);
    return pop(value.lane());
  }

  public Local apply(Op op, List<Local> operands) {
    Lane lane = operands.getLast().lane();
    Lane result = Signatures.result(op, lane);
    switch (op) {
      case ADD, SUB, MUL, NEG, ABS, MIN, MAX, AND, OR, XOR, FLOOR -> operator(op, operands);
      case DIV, REM -> {
        if (lane.isFloat()) {
          operator(op, operands);
        } else {
          onLongs(op == Op.DIV ? "divide" : "remainder", LONG_TYPE, operands);
          code.convert(Lane.I64, lane);
        }
      }
      case SQRT -> {
        push(operands.getFirst());
        code.convert(lane, Lane.F64).operator(op, Lane.F64).convert(Lane.F64, lane);
      }
      case NOT ->
          operator(
              Op.XOR, List.of(operands.getFirst(), constant(lane, lane == Lane.BOOL ? 1 : -1)));
      case SHL, SHR, USHR -> {
        operands.forEach(this::push);
        code.convert(lane, Lane.I32).operator(op, lane);
      }
      case POPCOUNT -> {
        push(operands.getFirst());
        code.callStatic(
                Type.getType(lane == Lane.I32 ? Integer.class : Long.class),
                "bitCount",
                INT_TYPE,
                Code.type(lane))
            .convert(Lane.I32, lane);
      }
      case ADD_OVERFLOWS -> overflows(Op.ADD, "addOverflows", operands);
      case SUB_OVERFLOWS -> overflows(Op.SUB, "subtractOverflows", operands);
      case MUL_OVERFLOWS -> overflows(Op.MUL, "multiplyOverflows", operands);
      case EQ -> compare(IF_ICMPEQ, IFEQ, operands);
      case LT -> compare(IF_ICMPLT, IFLT, operands);
      case LE -> compare(IF_ICMPLE, IFLE, operands);
      case SELECT -> {
        push(operands.getFirst());
        code.choose(IFNE, () -> push(operands.get(1)), () -> push(operands.get(2)));
      }
      case TO_I32, TO_I64, TO_F32, TO_F64 -> {
        push(operands.getFirst());
        code.convert(lane, result);
      }
      case BITCAST -> {
        push(operands.getFirst());
        code.bitcast(lane);
      }
    }
    return pop(result);
  }

  /// Takes a value of that lane off the stack.
  public Local pop(Lane lane) {
    return new Local(lane, code.pop(lane));
  }

  private void push(Local local) {
    code.load(local.lane(), local.slot());
  }

  /// An address and an index for a bit; the address of the value for a number.
  private void pushCell(Lane lane, Local address, Local index) {
    code.load(Lane.I64, address.slot()).iload(index.slot()).op(I2L);
    if (lane != Lane.BOOL) {
      code.constant(lane.storage().bytes(1)).op(LMUL, LADD);
    }
  }

  private void operator(Op op, List<Local> operands) {
    operands.forEach(this::push);
    code.operator(op, operands.getFirst().lane());
  }

  private void onLongs(String method, Type result, List<Local> operands) {
    for (Local operand : operands) {
      push(operand);
      code.convert(operand.lane(), Lane.I64);
    }
    code.callStatic(SCALAR_OPS, method, result, LONG_TYPE, LONG_TYPE);
  }

  private void overflows(Op op, String onLongs, List<Local> operands) {
    if (operands.getFirst().lane() == Lane.I64) {
      onLongs(onLongs, BOOLEAN_TYPE, operands);
      return;
    }
    Local exact =
        apply(op, operands.stream().map(operand -> apply(Op.TO_I64, List.of(operand))).toList());
    Local wrapped = apply(Op.TO_I64, List.of(apply(Op.TO_I32, List.of(exact))));
    compare(IF_ICMPNE, IFNE, List.of(exact, wrapped));
  }

  private void compare(int onInts, int onSign, List<Local> operands) {
    Lane lane = operands.getFirst().lane();
    operands.forEach(this::push);
    switch (lane) {
      case BOOL, I32, REF, TEXT -> {}
      case I64 -> code.op(LCMP);
      // These give 1 for NaN, which fails each of the tests.
      case F32 -> code.op(FCMPG);
      case F64 -> code.op(DCMPG);
    }
    code.choose(lane == Lane.I32 ? onInts : onSign, () -> code.constant(1), () -> code.constant(0));
  }
}
