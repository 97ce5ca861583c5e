package dev.arrayfuse.internal.cpu.fused;

import static dev.arrayfuse.internal.cpu.bytecode.MemoryCode.SEGMENT;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;

import dev.arrayfuse.internal.cpu.bytecode.Code;
import dev.arrayfuse.internal.cpu.bytecode.MemoryCode;
import dev.arrayfuse.internal.hof.ir.Lane;
import java.util.Set;
import org.objectweb.asm.Type;

/// Spells calls of the Vector API. Operands are variables, and the result is left on the stack.
public final class VectorCode {

  private static final Type VECTOR = api("Vector");
  private static final Type MASK = api("VectorMask");
  private static final Type SPECIES = api("VectorSpecies");
  private static final Type OPERATORS = api("VectorOperators");
  private static final Type UNARY = api("VectorOperators$Unary");
  private static final Type BINARY = api("VectorOperators$Binary");
  private static final Type ASSOCIATIVE = api("VectorOperators$Associative");
  private static final Type COMPARISON = api("VectorOperators$Comparison");
  private static final Type CONVERSION = api("VectorOperators$Conversion");
  private static final Type ORDER = Type.getObjectType("java/nio/ByteOrder");
  private static final Set<String> ASSOCIATIVE_NAMES =
      Set.of("ADD", "MUL", "MIN", "MAX", "AND", "OR", "XOR");

  private final Code code;
  private final int lanes;

  public VectorCode(Code code, int lanes) {
    this.code = code;
    this.lanes = lanes;
  }

  /// Takes a vector or mask off the stack, and returns the variable that holds it.
  public int pop() {
    return code.pop(Lane.REF);
  }

  public void broadcast(Lane lane, Runnable scalar) {
    species(lane);
    scalar.run();
    code.callStatic(vector(lane), "broadcast", vector(lane), SPECIES, Code.type(lane));
  }

  /// Pushes a value that is encoded as an IR constant is.
  public void constant(Lane lane, long bits) {
    broadcast(lane, () -> code.constant(bits).decode(lane));
  }

  /// 0, 1, 2 and so on, as `I32`s.
  public void laneNumbers() {
    constant(Lane.I32, 0);
    code.constant(1);
    call(Lane.I32, "addIndex", INT_TYPE);
  }

  public void load(Lane lane, Runnable address) {
    species(lane);
    memory(address);
    code.callStatic(
        vector(lane), "fromMemorySegment", vector(lane), SPECIES, SEGMENT, LONG_TYPE, ORDER);
  }

  /// Stores the vector on the stack.
  public void store(Lane lane, Runnable address) {
    memory(address);
    code.callVirtual(vector(lane), "intoMemorySegment", VOID_TYPE, SEGMENT, LONG_TYPE, ORDER);
  }

  void unary(Lane lane, String operator, int a) {
    code.aload(a).getStatic(OPERATORS, operator, UNARY);
    call(lane, "lanewise", UNARY);
  }

  public void binary(Lane lane, String operator, int a, int b) {
    operator(operator, a).aload(b);
    call(lane, "lanewise", BINARY, VECTOR);
  }

  /// Lanes outside the mask keep `a`.
  public void binary(Lane lane, String operator, int a, int b, int mask) {
    operator(operator, a).aload(b).aload(mask);
    call(lane, "lanewise", BINARY, VECTOR, MASK);
  }

  void shift(Lane lane, String operator, int a, int count) {
    operator(operator, a).constant(count).convert(Lane.I32, lane);
    call(lane, "lanewise", BINARY, Code.type(lane));
  }

  void compare(Lane lane, String operator, int a, int b) {
    code.aload(a).getStatic(OPERATORS, operator, COMPARISON).aload(b);
    code.callVirtual(vector(lane), "compare", MASK, COMPARISON, VECTOR);
  }

  public void select(Lane lane, int mask, int then, int otherwise) {
    code.aload(otherwise).aload(then).aload(mask);
    call(lane, "blend", VECTOR, MASK);
  }

  void compress(Lane lane, int a, int mask) {
    code.aload(a).aload(mask);
    call(lane, "compress", MASK);
  }

  void reduce(Lane lane, String operator, int a) {
    operator(operator, a);
    code.callVirtual(vector(lane), "reduceLanes", Code.type(lane), ASSOCIATIVE);
  }

  void convert(Lane from, Lane to, int a) {
    String name = Code.title(from).charAt(0) + "2" + Code.title(to).charAt(0);
    code.aload(a).getStatic(OPERATORS, name, CONVERSION);
    species(to);
    code.constant(0)
        .callVirtual(VECTOR, "convertShape", VECTOR, CONVERSION, SPECIES, INT_TYPE)
        .cast(vector(to));
  }

  /// Gives the bits of the vector on the stack that other lane.
  void reinterpret(Lane to) {
    code.callVirtual(VECTOR, "reinterpretAs" + Code.title(to) + "s", vector(to));
  }

  /// Makes a mask of the `I32`s on the stack.
  public void isNotZero() {
    int ints = pop();
    constant(Lane.I32, 0);
    compare(Lane.I32, "NE", ints, pop());
  }

  /// The lanes of `a` at those indexes. All are `I32`s.
  public void permute(int a, int indexes) {
    code.aload(indexes).aload(a);
    call(Lane.I32, "selectFrom", VECTOR);
  }

  void maskNot(int mask) {
    code.aload(mask).callVirtual(MASK, "not", MASK);
  }

  void maskLogic(String method, int a, int b) {
    code.aload(a).aload(b).callVirtual(MASK, method, MASK, MASK);
  }

  void maskCast(int mask, Lane to) {
    code.aload(mask);
    species(to);
    code.callVirtual(MASK, "cast", MASK, SPECIES);
  }

  /// An `int` with a bit for each lane.
  void maskBits(int mask) {
    code.aload(mask).callVirtual(MASK, "toLong", LONG_TYPE).op(L2I);
  }

  private Code operator(String name, int receiver) {
    return code.aload(receiver)
        .getStatic(OPERATORS, name, ASSOCIATIVE_NAMES.contains(name) ? ASSOCIATIVE : BINARY);
  }

  private void call(Lane lane, String method, Type... parameters) {
    code.callVirtual(vector(lane), method, vector(lane), parameters);
  }

  private void species(Lane lane) {
    code.getStatic(vector(lane), "SPECIES_" + lanes * lane.storage().bits(), SPECIES);
  }

  private void memory(Runnable address) {
    MemoryCode.pushAllMemory(code);
    address.run();
    code.getStatic(ORDER, "LITTLE_ENDIAN", ORDER);
  }

  private static Type vector(Lane lane) {
    return api(Code.title(lane) + "Vector");
  }

  private static Type api(String name) {
    return Type.getObjectType("jdk/incubator/vector/" + name);
  }
}
