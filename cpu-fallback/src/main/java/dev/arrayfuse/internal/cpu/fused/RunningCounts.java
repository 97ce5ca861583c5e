package dev.arrayfuse.internal.cpu.fused;

import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Type.INT_TYPE;

import dev.arrayfuse.internal.cpu.bytecode.Code;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import org.objectweb.asm.Type;

/// Spells how often each condition has been true in the tile. A filter's values, its validity and
/// its lengths all follow one such count.
final class RunningCounts {
  private final Code code;
  private final Cursor cursor;
  private final ValueCode values;
  private final Map<Value, Integer> variables = new LinkedHashMap<>();

  RunningCounts(Code code, Cursor cursor, ValueCode values) {
    this.code = code;
    this.cursor = cursor;
    this.values = values;
  }

  /// The variable with the count before the current vector. Ask for it before the loops begin.
  int of(Value condition) {
    return variables.computeIfAbsent(condition, _ -> cursor.zero());
  }

  void advance() {
    variables.forEach(
        (condition, variable) -> {
          values.bits(condition);
          code.callStatic(Type.getType(Integer.class), "bitCount", INT_TYPE, INT_TYPE);
          code.iload(variable).op(IADD).store(Lane.I32, variable);
        });
  }
}
