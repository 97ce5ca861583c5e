package dev.arrayfuse.internal.cpu.bytecode;

import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Signatures;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.Locale;
import java.util.function.IntConsumer;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/// Spells the body of a method in the IR's terms. A `BOOL` is an `int` of 0 or 1, and a `REF` is
/// any object.
public final class Code {
  private final MethodVisitor method;
  private int nextVariable;

  Code(MethodVisitor method, int firstFreeVariable) {
    this.method = method;
    nextVariable = firstFreeVariable;
  }

  public static Type type(Lane lane) {
    return switch (lane) {
      case BOOL, I32 -> Type.INT_TYPE;
      case I64 -> Type.LONG_TYPE;
      case F32 -> Type.FLOAT_TYPE;
      case F64 -> Type.DOUBLE_TYPE;
      case REF, TEXT -> Type.getType(Object.class);
    };
  }

  /// The lane as the JDK's class names have it: `Int`, `Double`.
  public static String title(Lane lane) {
    String name = type(lane).getClassName();
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  /// Instructions that have no argument.
  public Code op(int... opcodes) {
    for (int opcode : opcodes) {
      method.visitInsn(opcode);
    }
    return this;
  }

  public Code constant(int value) {
    method.visitLdcInsn(value);
    return this;
  }

  public Code constant(long value) {
    method.visitLdcInsn(value);
    return this;
  }

  /// The object that the class was defined with. The JIT compiler takes it for a constant.
  public Code classData(Class<?> type) {
    Handle bootstrap =
        new Handle(
            Opcodes.H_INVOKESTATIC,
            Type.getInternalName(MethodHandles.class),
            "classData",
            MethodType.methodType(
                    Object.class, MethodHandles.Lookup.class, String.class, Class.class)
                .toMethodDescriptorString(),
            false);
    method.visitLdcInsn(new ConstantDynamic("_", Type.getDescriptor(type), bootstrap));
    return this;
  }

  /// Makes a value of that lane of the `long` on the stack, which is encoded as an IR constant is.
  /// Floats come from their bits, since the constant pool does not promise to keep a NaN's.
  public Code decode(Lane lane) {
    if (lane.storage().bits() < Long.SIZE) {
      op(Opcodes.L2I);
    }
    return lane.isFloat() ? bitcast(Signatures.result(Op.BITCAST, lane)) : this;
  }

  public Code load(Lane lane, int variable) {
    method.visitVarInsn(type(lane).getOpcode(Opcodes.ILOAD), variable);
    return this;
  }

  public Code iload(int variable) {
    return load(Lane.I32, variable);
  }

  public Code aload(int variable) {
    return load(Lane.REF, variable);
  }

  public Code store(Lane lane, int variable) {
    method.visitVarInsn(type(lane).getOpcode(Opcodes.ISTORE), variable);
    return this;
  }

  /// Takes the top of the stack, and returns the new variable that holds it.
  public int pop(Lane lane) {
    int variable = nextVariable;
    nextVariable += type(lane).getSize();
    store(lane, variable);
    return variable;
  }

  public Code increment(int variable, int by) {
    method.visitIincInsn(variable, by);
    return this;
  }

  /// An operation that is an instruction of the JVM or a method of [Math]. The count of a shift is
  /// an `int`.
  public Code operator(Op op, Lane lane) {
    Type type = type(lane);
    return switch (op) {
      case ADD -> op(type.getOpcode(Opcodes.IADD));
      case SUB -> op(type.getOpcode(Opcodes.ISUB));
      case MUL -> op(type.getOpcode(Opcodes.IMUL));
      case DIV -> op(type.getOpcode(Opcodes.IDIV));
      case REM -> op(type.getOpcode(Opcodes.IREM));
      case NEG -> op(type.getOpcode(Opcodes.INEG));
      case AND -> op(type.getOpcode(Opcodes.IAND));
      case OR -> op(type.getOpcode(Opcodes.IOR));
      case XOR -> op(type.getOpcode(Opcodes.IXOR));
      case SHL -> op(type.getOpcode(Opcodes.ISHL));
      case SHR -> op(type.getOpcode(Opcodes.ISHR));
      case USHR -> op(type.getOpcode(Opcodes.IUSHR));
      case ABS, MIN, MAX, SQRT, FLOOR ->
          callStatic(
              Type.getType(Math.class),
              op.name().toLowerCase(Locale.ROOT),
              type,
              Collections.nCopies(Signatures.arity(op), type).toArray(Type[]::new));
      default -> throw new IllegalArgumentException("The JVM has no " + op);
    };
  }

  /// Java's cast.
  public Code convert(Lane from, Lane to) {
    // The JVM numbers them by source and then by target, leaving out each type's own.
    int source = "IJFD".indexOf(type(from).getDescriptor());
    int target = "IJFD".indexOf(type(to).getDescriptor());
    return source == target
        ? this
        : op(Opcodes.I2L + 3 * source + (target < source ? target : target - 1));
  }

  public Code bitcast(Lane from) {
    String name =
        switch (from) {
          case BOOL, REF, TEXT -> throw new IllegalArgumentException(from + " is no number");
          case I32 -> "intBitsToFloat";
          case I64 -> "longBitsToDouble";
          case F32 -> "floatToRawIntBits";
          case F64 -> "doubleToRawLongBits";
        };
    Type owner = Type.getType(from.storage().bits() == Long.SIZE ? Double.class : Float.class);
    return callStatic(owner, name, type(Signatures.result(Op.BITCAST, from)), type(from));
  }

  public Code callStatic(Type owner, String name, Type result, Type... parameters) {
    return call(Opcodes.INVOKESTATIC, owner, name, result, parameters);
  }

  public Code callVirtual(Type owner, String name, Type result, Type... parameters) {
    return call(Opcodes.INVOKEVIRTUAL, owner, name, result, parameters);
  }

  Code call(int opcode, Type owner, String name, Type result, Type... parameters) {
    String descriptor = Type.getMethodDescriptor(result, parameters);
    method.visitMethodInsn(
        opcode, owner.getInternalName(), name, descriptor, opcode == Opcodes.INVOKEINTERFACE);
    return this;
  }

  public Code getStatic(Type owner, String name, Type type) {
    method.visitFieldInsn(Opcodes.GETSTATIC, owner.getInternalName(), name, type.getDescriptor());
    return this;
  }

  public Code getField(Class<?> owner, String name, Class<?> type) {
    method.visitFieldInsn(
        Opcodes.GETFIELD, Type.getInternalName(owner), name, Type.getDescriptor(type));
    return this;
  }

  public Code cast(Type type) {
    method.visitTypeInsn(Opcodes.CHECKCAST, type.getInternalName());
    return this;
  }

  /// Repeats the body for as long as that jump, whose operands the body leaves, is taken.
  public void doWhile(int jump, Runnable body) {
    Label start = new Label();
    method.visitLabel(start);
    body.run();
    method.visitJumpInsn(jump, start);
  }

  /// Runs the body unless that jump is taken.
  public void unless(int jump, Runnable body) {
    Label end = new Label();
    method.visitJumpInsn(jump, end);
    body.run();
    method.visitLabel(end);
  }

  public void choose(int jump, Runnable ifTaken, Runnable otherwise) {
    Label end = new Label();
    unless(
        jump,
        () -> {
          otherwise.run();
          method.visitJumpInsn(Opcodes.GOTO, end);
        });
    ifTaken.run();
    method.visitLabel(end);
  }

  /// Repeats the body for each index below the `int` in `count`, whose variable it is given.
  public void repeat(int count, IntConsumer body) {
    int index = constant(0).pop(Lane.I32);
    Label test = new Label();
    method.visitLabel(test);
    iload(index)
        .iload(count)
        .unless(
            Opcodes.IF_ICMPGE,
            () -> {
              body.accept(index);
              increment(index, 1);
              method.visitJumpInsn(Opcodes.GOTO, test);
            });
  }
}
