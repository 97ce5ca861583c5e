package dev.arrayfuse.internal.cpu.bytecode;

import static org.objectweb.asm.Opcodes.LAND;
import static org.objectweb.asm.Type.LONG_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.hof.ir.Lane;
import java.util.Locale;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/// Spells loads and stores of numbers in native memory. It calls the JDK directly and not through
/// [Native], because in a large method the JIT compiler inlines only what the JDK marks for it.
public final class MemoryCode {
  public static final Type SEGMENT = Type.getObjectType("java/lang/foreign/MemorySegment");

  private static final Type NATIVE = Type.getType(Native.class);
  private static final Type LAYOUT = Type.getObjectType("java/lang/foreign/ValueLayout");

  private MemoryCode() {}

  public static void pushAllMemory(Code code) {
    code.getStatic(NATIVE, "ALL", SEGMENT);
  }

  /// Changes no address on the stack, but proves that it is not negative and that adding a position
  /// cannot overflow, so that the JIT compiler drops the bounds checks.
  public static void boundAddress(Code code) {
    code.constant(Native.ADDRESS_MASK).op(LAND);
  }

  public static void load(Code code, Lane lane, Runnable address) {
    cell(code, lane, address);
    code.call(Opcodes.INVOKEINTERFACE, SEGMENT, "get", Code.type(lane), layout(lane), LONG_TYPE);
  }

  public static void store(Code code, Lane lane, Runnable address, Runnable value) {
    cell(code, lane, address);
    value.run();
    code.call(
        Opcodes.INVOKEINTERFACE,
        SEGMENT,
        "set",
        VOID_TYPE,
        layout(lane),
        LONG_TYPE,
        Code.type(lane));
  }

  private static void cell(Code code, Lane lane, Runnable address) {
    pushAllMemory(code);
    code.getStatic(
        LAYOUT, "JAVA_" + Code.title(lane).toUpperCase(Locale.ROOT) + "_UNALIGNED", layout(lane));
    address.run();
  }

  private static Type layout(Lane lane) {
    return Type.getObjectType(LAYOUT.getInternalName() + "$Of" + Code.title(lane));
  }
}
