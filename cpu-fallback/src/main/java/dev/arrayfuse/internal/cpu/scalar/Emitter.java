package dev.arrayfuse.internal.cpu.scalar;

import static dev.arrayfuse.internal.cpu.bytecode.MemoryCode.kind;
import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_Float;
import static java.lang.constant.ConstantDescs.CD_Integer;
import static java.lang.constant.ConstantDescs.CD_Long;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.bytecode.MemoryCode;
import dev.arrayfuse.internal.cpu.bytecode.StackCode;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.ScalarOps;
import dev.arrayfuse.internal.hof.ir.Signatures;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.function.IntConsumer;

/// Spells the IR's operations in bytecode. Every value lives in a local variable; a `BOOL` is an
/// `int` of 0 or 1.
final class Emitter {
  record Local(Lane lane, int slot) {}

  private static final ClassDesc NATIVE = ClassDesc.of(Native.class.getName());
  private static final ClassDesc SCALAR_OPS = ClassDesc.of(ScalarOps.class.getName());

  private final CodeBuilder code;

  Emitter(CodeBuilder code) {
    this.code = code;
  }

  Local constant(Lane lane, long bits) {
    code.loadConstant(bits);
    return decode(lane);
  }

  /// Takes a `long` off the stack, as the bits of a value of that lane.
  Local decode(Lane lane) {
    if (lane.storage().bits() < Long.SIZE) {
      code.l2i();
    }
    if (lane.isFloat()) {
      bitcast(Signatures.result(Op.BITCAST, lane));
    }
    return pop(lane);
  }

  Local load(Lane lane, Local address, Local index) {
    if (lane == Lane.BOOL) {
      pushCell(lane, address, index);
      code.invokestatic(NATIVE, "getBit", MethodTypeDesc.of(CD_boolean, CD_long, CD_long));
    } else {
      MemoryCode.load(code, lane, () -> pushCell(lane, address, index));
    }
    return pop(lane);
  }

  void store(Local value, Local address, Local index) {
    Lane lane = value.lane();
    if (lane == Lane.BOOL) {
      pushCell(lane, address, index);
      push(value);
      code.invokestatic(NATIVE, "putBit", MethodTypeDesc.of(CD_void, CD_long, CD_long, CD_boolean));
    } else {
      MemoryCode.store(code, lane, () -> pushCell(lane, address, index), () -> push(value));
    }
  }

  /// The address of a number.
  Local cell(Lane lane, Local address, Local index) {
    pushCell(lane, address, index);
    return pop(Lane.I64);
  }

  void assign(Local target, Local value) {
    push(value);
    code.storeLocal(kind(target.lane()), target.slot());
  }

  Local copy(Local value) {
    push(value);
    return pop(value.lane());
  }

  /// Repeats `body` for each index in `[0, count)`, which it is given as a slot.
  void repeat(Local count, IntConsumer body) {
    Local index = constant(Lane.I32, 0);
    Label test = code.newBoundLabel();
    Label end = code.newLabel();
    code.iload(index.slot()).iload(count.slot()).if_icmpge(end);
    body.accept(index.slot());
    code.iinc(index.slot(), 1).goto_(test).labelBinding(end);
  }

  Local apply(Op op, List<Local> operands) {
    Lane lane = operands.getLast().lane();
    Lane result = Signatures.result(op, lane);
    switch (op) {
      case ADD, SUB, MUL, NEG, AND, OR, XOR -> operator(op, operands);
      case DIV, REM -> {
        if (lane.isFloat()) {
          operator(op, operands);
        } else {
          onLongs(op == Op.DIV ? "divide" : "remainder", CD_long, operands);
          code.conversion(TypeKind.LONG, kind(lane));
        }
      }
      case ABS -> math("abs", operands);
      case MIN -> math("min", operands);
      case MAX -> math("max", operands);
      case FLOOR -> math("floor", operands);
      case SQRT -> {
        math("sqrt", List.of(lane == Lane.F64 ? operands.getFirst() : apply(Op.TO_F64, operands)));
        code.conversion(TypeKind.DOUBLE, kind(lane));
      }
      case NOT ->
          operator(
              Op.XOR, List.of(operands.getFirst(), constant(lane, lane == Lane.BOOL ? 1 : -1)));
      case SHL, SHR, USHR -> {
        operands.forEach(this::push);
        code.conversion(kind(lane), TypeKind.INT).with(OperatorInstruction.of(opcode(op, lane)));
      }
      case POPCOUNT -> {
        push(operands.getFirst());
        code.invokestatic(
                lane == Lane.I32 ? CD_Integer : CD_Long,
                "bitCount",
                MethodTypeDesc.of(CD_int, kind(lane).upperBound()))
            .conversion(TypeKind.INT, kind(lane));
      }
      case ADD_OVERFLOWS -> overflows(Op.ADD, "addOverflows", operands);
      case SUB_OVERFLOWS -> overflows(Op.SUB, "subtractOverflows", operands);
      case MUL_OVERFLOWS -> overflows(Op.MUL, "multiplyOverflows", operands);
      case EQ -> compare(Opcode.IF_ICMPEQ, Opcode.IFEQ, operands);
      case LT -> compare(Opcode.IF_ICMPLT, Opcode.IFLT, operands);
      case LE -> compare(Opcode.IF_ICMPLE, Opcode.IFLE, operands);
      case SELECT -> {
        push(operands.getFirst());
        code.ifThenElse(
            then -> then.loadLocal(kind(lane), operands.get(1).slot()),
            otherwise -> otherwise.loadLocal(kind(lane), operands.get(2).slot()));
      }
      case TO_I32, TO_I64, TO_F32, TO_F64 -> {
        push(operands.getFirst());
        code.conversion(kind(lane), kind(result));
      }
      case BITCAST -> {
        push(operands.getFirst());
        bitcast(lane);
      }
    }
    return pop(result);
  }

  /// Takes a value of that lane off the stack.
  Local pop(Lane lane) {
    return new Local(lane, StackCode.pop(code, kind(lane)));
  }

  private void push(Local local) {
    code.loadLocal(kind(local.lane()), local.slot());
  }

  /// An address and an index for a bit; the address of the value for a number.
  private void pushCell(Lane lane, Local address, Local index) {
    code.lload(address.slot()).iload(index.slot()).i2l();
    if (lane != Lane.BOOL) {
      code.loadConstant(lane.storage().bytes(1)).lmul().ladd();
    }
  }

  private void operator(Op op, List<Local> operands) {
    operands.forEach(this::push);
    code.with(OperatorInstruction.of(opcode(op, operands.getFirst().lane())));
  }

  private void math(String method, List<Local> operands) {
    operands.forEach(this::push);
    StackCode.math(code, method, operands.getFirst().lane(), operands.size());
  }

  private void onLongs(String method, ClassDesc result, List<Local> operands) {
    for (Local operand : operands) {
      push(operand);
      code.conversion(kind(operand.lane()), TypeKind.LONG);
    }
    code.invokestatic(SCALAR_OPS, method, MethodTypeDesc.of(result, CD_long, CD_long));
  }

  private void overflows(Op op, String onLongs, List<Local> operands) {
    if (operands.getFirst().lane() == Lane.I64) {
      onLongs(onLongs, CD_boolean, operands);
      return;
    }
    Local exact =
        apply(op, operands.stream().map(operand -> apply(Op.TO_I64, List.of(operand))).toList());
    Local wrapped = apply(Op.TO_I64, List.of(apply(Op.TO_I32, List.of(exact))));
    compare(Opcode.IF_ICMPNE, Opcode.IFNE, List.of(exact, wrapped));
  }

  private void compare(Opcode onInts, Opcode onSign, List<Local> operands) {
    Lane lane = operands.getFirst().lane();
    operands.forEach(this::push);
    switch (lane) {
      case BOOL, I32, REF -> {}
      case I64 -> code.lcmp();
      // These give 1 for NaN, which fails each of the tests.
      case F32 -> code.fcmpg();
      case F64 -> code.dcmpg();
    }
    code.ifThenElse(
        lane == Lane.I32 ? onInts : onSign, CodeBuilder::iconst_1, CodeBuilder::iconst_0);
  }

  private void bitcast(Lane from) {
    String method =
        switch (from) {
          case BOOL, REF -> throw new IllegalArgumentException(from + " is no number");
          case I32 -> "intBitsToFloat";
          case I64 -> "longBitsToDouble";
          case F32 -> "floatToRawIntBits";
          case F64 -> "doubleToRawLongBits";
        };
    ClassDesc result = kind(Signatures.result(Op.BITCAST, from)).upperBound();
    code.invokestatic(
        from.storage().bits() == Long.SIZE ? CD_Double : CD_Float,
        method,
        MethodTypeDesc.of(result, kind(from).upperBound()));
  }

  /// The JVM names these as the IR does, after the type's initial: `IADD`, `LUSHR`, `DREM`.
  private static Opcode opcode(Op op, Lane lane) {
    return Opcode.valueOf(kind(lane).name().charAt(0) + op.name());
  }
}
