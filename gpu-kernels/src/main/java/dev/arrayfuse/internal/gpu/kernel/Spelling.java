package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Expansion;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;

/// How types, constants and operations are written. `prelude.cl` and `operations.cl` define the
/// names.
final class Spelling {
  private Spelling() {}

  /// A `BOOL` is an `i32` of 0 or 1.
  static String type(Lane lane) {
    return lane == Lane.BOOL ? "i32" : lower(lane);
  }

  /// The type of an entry of a column that is not a bitmap.
  static String type(Storage storage) {
    return storage == Storage.BIT ? "u8" : lower(storage);
  }

  static String index(Domain domain) {
    return domain.isCall() ? "0" : domain.isRows() ? "row" : "i" + domain.depth();
  }

  static String constant(Lane lane, long bits) {
    return switch (lane) {
      case BOOL, I32 -> bits == Integer.MIN_VALUE ? "~MAX_i32" : Long.toString(bits);
      case I64 -> bits == Long.MIN_VALUE ? "~MAX_i64" : "(i64) " + bits;
      case F32 -> "bitcast_i32(0x" + Integer.toHexString((int) bits) + "U)";
      case F64 -> "bitcast_i64(0x" + Long.toHexString(bits) + "UL)";
      case REF, TEXT -> throw new IllegalArgumentException("A device has no objects");
    };
  }

  /// The greatest value of an integer storage.
  static String limit(Storage range) {
    return constant(Lane.I64, -1L >>> (Long.SIZE + 1 - range.bits()));
  }

  /// An operation, or the plain ones of its [Expansion].
  static String apply(Node.Apply apply, Function<Value, String> names) {
    List<Value> operands = apply.operands();
    if (!Expansion.covers(apply.op(), operands.getLast())) {
      return apply(apply.op(), operands.getLast().lane(), operands.stream().map(names).toList());
    }
    Builder ir = new Builder();
    List<Value> stands =
        IntStream.range(0, 2)
            .mapToObj(
                i ->
                    operands.get(i).node() instanceof Node.Constant(long bits)
                        ? ir.constant(operands.get(i).lane(), bits)
                        : ir.unknown(ir.rows(), i, operands.get(i).lane()))
            .toList();
    return nested(
        new Expansion(ir, (_, _) -> false, _ -> false).apply(apply.op(), stands),
        stand -> names.apply(operands.get(stands.indexOf(stand))));
  }

  private static String nested(Value value, Function<Value, String> names) {
    return switch (value.node()) {
      case Node.Constant(long bits) -> constant(value.lane(), bits);
      case Node.Apply(Op op, List<Value> operands) ->
          "("
              + apply(
                  op,
                  operands.getLast().lane(),
                  operands.stream().map(each -> nested(each, names)).toList())
              + ")";
      default -> names.apply(value);
    };
  }

  /// @param lane that of the last operand
  private static String apply(Op op, Lane lane, List<String> operands) {
    String a = operands.getFirst();
    String b = operands.getLast();
    String call = lower(op) + "_" + type(lane) + "(" + String.join(", ", operands) + ")";
    return switch (op) {
      case AND -> a + " & " + b;
      case OR -> a + " | " + b;
      case XOR -> a + " ^ " + b;
      case NOT -> lane == Lane.BOOL ? a + " ^ 1" : "~" + a;
      case EQ -> a + " == " + b;
      case LT -> a + " < " + b;
      case LE -> a + " <= " + b;
      case SELECT -> a + " ? " + operands.get(1) + " : " + b;
      case NEG -> lane.isFloat() ? "-" + a : call;
      case TO_I32 -> lane.isFloat() ? call : "(i32) " + a;
      case TO_I64 -> lane.isFloat() ? call : "(i64) " + a;
      case TO_F32 -> "(f32) " + a;
      case TO_F64 -> "(f64) " + a;
      default -> call;
    };
  }

  /// The statement that writes one entry of a column.
  static String write(HeapColumn column, Storage storage, String position, String value) {
    String type = type(storage);
    String write = "OUT(" + type + ", " + column.cell() + ")[" + position + "]";
    return (storage == Storage.BIT ? "if (PRESENT(" + column.cell() + ")) " : "")
        + (write + " = (" + type + ") " + value + ";");
  }

  static String read(int cell, Storage storage, String position) {
    return "IN(" + type(storage) + ", " + cell + ")[" + position + "]";
  }

  private static String lower(Enum<?> name) {
    return name.name().toLowerCase(Locale.ROOT);
  }
}
