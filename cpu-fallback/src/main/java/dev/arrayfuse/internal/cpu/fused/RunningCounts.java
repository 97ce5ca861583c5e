package dev.arrayfuse.internal.cpu.fused;

import static java.lang.constant.ConstantDescs.CD_Integer;
import static java.lang.constant.ConstantDescs.CD_int;

import dev.arrayfuse.internal.hof.ir.Value;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.MethodTypeDesc;
import java.util.LinkedHashMap;
import java.util.Map;

/// Spells how often each condition has been true in the tile. A filter's values, its validity and
/// its lengths all follow one such count.
final class RunningCounts {
  private final CodeBuilder code;
  private final Cursor cursor;
  private final ValueCode values;
  private final Map<Value, Integer> variables = new LinkedHashMap<>();

  RunningCounts(CodeBuilder code, Cursor cursor, ValueCode values) {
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
          code.invokestatic(CD_Integer, "bitCount", MethodTypeDesc.of(CD_int, CD_int));
          code.iload(variable).iadd().istore(variable);
        });
  }
}
