package dev.arrayfuse.internal.cpu.fused;

import static dev.arrayfuse.internal.cpu.bytecode.MemoryCode.SEGMENT;
import static dev.arrayfuse.internal.cpu.bytecode.MemoryCode.kind;
import static dev.arrayfuse.internal.cpu.bytecode.MemoryCode.title;
import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_Float;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.arrayfuse.internal.cpu.bytecode.MemoryCode;
import dev.arrayfuse.internal.cpu.bytecode.StackCode;
import dev.arrayfuse.internal.hof.ir.Lane;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.Set;

/// Spells calls of the Vector API. Operands are variables, and the result is left on the stack.
final class VectorCode {
  private static final String API = "jdk.incubator.vector";
  private static final ClassDesc VECTOR = ClassDesc.of(API, "Vector");
  private static final ClassDesc MASK = ClassDesc.of(API, "VectorMask");
  private static final ClassDesc SPECIES = ClassDesc.of(API, "VectorSpecies");
  private static final ClassDesc OPERATORS = ClassDesc.of(API, "VectorOperators");
  private static final ClassDesc UNARY = OPERATORS.nested("Unary");
  private static final ClassDesc BINARY = OPERATORS.nested("Binary");
  private static final ClassDesc ASSOCIATIVE = OPERATORS.nested("Associative");
  private static final ClassDesc COMPARISON = OPERATORS.nested("Comparison");
  private static final ClassDesc CONVERSION = OPERATORS.nested("Conversion");
  private static final ClassDesc ORDER = ClassDesc.of("java.nio.ByteOrder");
  private static final Set<String> ASSOCIATIVE_NAMES =
      Set.of("ADD", "MUL", "MIN", "MAX", "AND", "OR", "XOR");

  private final CodeBuilder code;
  private final int lanes;

  VectorCode(CodeBuilder code, int lanes) {
    this.code = code;
    this.lanes = lanes;
  }

  /// Takes a vector or mask off the stack, and returns the variable that holds it.
  int pop() {
    return StackCode.pop(code, TypeKind.REFERENCE);
  }

  void broadcast(Lane lane, Runnable scalar) {
    species(lane);
    scalar.run();
    code.invokestatic(
        vector(lane), "broadcast", MethodTypeDesc.of(vector(lane), SPECIES, scalar(lane)));
  }

  /// @param bits encoded as an IR constant is
  void constant(Lane lane, long bits) {
    broadcast(
        lane,
        () -> {
          // Floats come from their bits, since the constant pool does not promise to keep a NaN's.
          switch (lane) {
            case I32 -> code.loadConstant((int) bits);
            case F32 ->
                code.loadConstant((int) bits)
                    .invokestatic(CD_Float, "intBitsToFloat", MethodTypeDesc.of(CD_float, CD_int));
            case F64 ->
                code.loadConstant(bits)
                    .invokestatic(
                        CD_Double, "longBitsToDouble", MethodTypeDesc.of(CD_double, CD_long));
            default -> code.loadConstant(bits);
          }
        });
  }

  /// 0, 1, 2 and so on, as `I32`s.
  void laneNumbers() {
    constant(Lane.I32, 0);
    code.iconst_1();
    call(Lane.I32, "addIndex", CD_int);
  }

  void load(Lane lane, Runnable address) {
    species(lane);
    memory(address);
    code.invokestatic(
        vector(lane),
        "fromMemorySegment",
        MethodTypeDesc.of(vector(lane), SPECIES, SEGMENT, CD_long, ORDER));
  }

  /// Stores the vector on the stack.
  void store(Lane lane, Runnable address) {
    memory(address);
    code.invokevirtual(
        vector(lane), "intoMemorySegment", MethodTypeDesc.of(CD_void, SEGMENT, CD_long, ORDER));
  }

  void unary(Lane lane, String operator, int a) {
    code.aload(a).getstatic(OPERATORS, operator, UNARY);
    call(lane, "lanewise", UNARY);
  }

  void binary(Lane lane, String operator, int a, int b) {
    operator(operator, a).aload(b);
    call(lane, "lanewise", BINARY, VECTOR);
  }

  /// Lanes outside the mask keep `a`.
  void binary(Lane lane, String operator, int a, int b, int mask) {
    operator(operator, a).aload(b).aload(mask);
    call(lane, "lanewise", BINARY, VECTOR, MASK);
  }

  void shift(Lane lane, String operator, int a, int count) {
    operator(operator, a).loadConstant(count).conversion(TypeKind.INT, kind(lane));
    call(lane, "lanewise", BINARY, scalar(lane));
  }

  void compare(Lane lane, String operator, int a, int b) {
    code.aload(a).getstatic(OPERATORS, operator, COMPARISON).aload(b);
    code.invokevirtual(vector(lane), "compare", MethodTypeDesc.of(MASK, COMPARISON, VECTOR));
  }

  void select(Lane lane, int mask, int then, int otherwise) {
    code.aload(otherwise).aload(then).aload(mask);
    call(lane, "blend", VECTOR, MASK);
  }

  void compress(Lane lane, int a, int mask) {
    code.aload(a).aload(mask);
    call(lane, "compress", MASK);
  }

  void reduce(Lane lane, String operator, int a) {
    operator(operator, a);
    code.invokevirtual(vector(lane), "reduceLanes", MethodTypeDesc.of(scalar(lane), ASSOCIATIVE));
  }

  void convert(Lane from, Lane to, int a) {
    String name = title(from).charAt(0) + "2" + title(to).charAt(0);
    code.aload(a).getstatic(OPERATORS, name, CONVERSION);
    species(to);
    code.iconst_0()
        .invokevirtual(
            VECTOR, "convertShape", MethodTypeDesc.of(VECTOR, CONVERSION, SPECIES, CD_int))
        .checkcast(vector(to));
  }

  /// Gives the bits of the vector on the stack that other lane.
  void reinterpret(Lane to) {
    code.invokevirtual(VECTOR, "reinterpretAs" + title(to) + "s", MethodTypeDesc.of(vector(to)));
  }

  void maskNot(int mask) {
    code.aload(mask).invokevirtual(MASK, "not", MethodTypeDesc.of(MASK));
  }

  void maskLogic(String method, int a, int b) {
    code.aload(a).aload(b).invokevirtual(MASK, method, MethodTypeDesc.of(MASK, MASK));
  }

  void maskCast(int mask, Lane to) {
    code.aload(mask);
    species(to);
    code.invokevirtual(MASK, "cast", MethodTypeDesc.of(MASK, SPECIES));
  }

  /// An `int` with a bit for each lane.
  void maskBits(int mask) {
    code.aload(mask).invokevirtual(MASK, "toLong", MethodTypeDesc.of(CD_long)).l2i();
  }

  private CodeBuilder operator(String name, int receiver) {
    return code.aload(receiver)
        .getstatic(OPERATORS, name, ASSOCIATIVE_NAMES.contains(name) ? ASSOCIATIVE : BINARY);
  }

  private void call(Lane lane, String method, ClassDesc... parameters) {
    code.invokevirtual(vector(lane), method, MethodTypeDesc.of(vector(lane), parameters));
  }

  private void species(Lane lane) {
    code.getstatic(vector(lane), "SPECIES_" + lanes * lane.storage().bits(), SPECIES);
  }

  private void memory(Runnable address) {
    MemoryCode.pushAllMemory(code);
    address.run();
    code.getstatic(ORDER, "LITTLE_ENDIAN", ORDER);
  }

  private static ClassDesc vector(Lane lane) {
    return ClassDesc.of(API, title(lane) + "Vector");
  }

  private static ClassDesc scalar(Lane lane) {
    return kind(lane).upperBound();
  }
}
