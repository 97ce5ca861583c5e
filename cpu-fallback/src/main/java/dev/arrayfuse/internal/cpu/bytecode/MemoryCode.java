package dev.arrayfuse.internal.cpu.bytecode;

import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.hof.ir.Lane;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;

/// Spells loads and stores of numbers in native memory. It calls the JDK directly and not through
/// [Native], because in a large method the JIT compiler inlines only what the JDK marks for it.
public final class MemoryCode {
  public static final ClassDesc SEGMENT = ClassDesc.of("java.lang.foreign.MemorySegment");

  private static final ClassDesc NATIVE = ClassDesc.of(Native.class.getName());
  private static final ClassDesc LAYOUT = ClassDesc.of("java.lang.foreign.ValueLayout");

  private MemoryCode() {}

  /// A `BOOL` is an `int` of 0 or 1.
  public static TypeKind kind(Lane lane) {
    return switch (lane) {
      case BOOL, I32 -> TypeKind.INT;
      case I64 -> TypeKind.LONG;
      case F32 -> TypeKind.FLOAT;
      case F64 -> TypeKind.DOUBLE;
      case REF -> TypeKind.REFERENCE;
    };
  }

  /// The lane as the JDK's class names have it: `Int`, `Double`.
  public static String title(Lane lane) {
    String name = kind(lane).upperBound().displayName();
    return Character.toUpperCase(name.charAt(0)) + name.substring(1);
  }

  public static void pushAllMemory(CodeBuilder code) {
    code.getstatic(NATIVE, "ALL", SEGMENT);
  }

  /// Changes no address on the stack, but proves that it is not negative and that adding a position
  /// cannot overflow, so that the JIT compiler drops the bounds checks.
  public static void boundAddress(CodeBuilder code) {
    code.loadConstant(Native.ADDRESS_MASK).land();
  }

  public static void load(CodeBuilder code, Lane lane, Runnable address) {
    cell(code, lane, address);
    code.invokeinterface(
        SEGMENT, "get", MethodTypeDesc.of(kind(lane).upperBound(), layout(lane), CD_long));
  }

  public static void store(CodeBuilder code, Lane lane, Runnable address, Runnable value) {
    cell(code, lane, address);
    value.run();
    code.invokeinterface(
        SEGMENT, "set", MethodTypeDesc.of(CD_void, layout(lane), CD_long, kind(lane).upperBound()));
  }

  private static void cell(CodeBuilder code, Lane lane, Runnable address) {
    pushAllMemory(code);
    code.getstatic(LAYOUT, "JAVA_" + kind(lane) + "_UNALIGNED", layout(lane));
    address.run();
  }

  private static ClassDesc layout(Lane lane) {
    return LAYOUT.nested("Of" + title(lane));
  }
}
