package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.text.NativeText;
import dev.arrayfuse.internal.cpu.text.NativeTextList;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Routine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One argument of a routine, read from registers a position at a time. A [CallLoop] calls the
/// method for its parameter's type.
public final class CallOperand {
  /// An address and a length for each string, and else one.
  private final List<Register> registers;

  private final NativeText text = new NativeText();
  private final NativeTextList list = new NativeTextList();
  private final CallOperand[] parts;
  private final @Nullable TextView[] texts;
  private long values;
  private long lengths;

  private CallOperand(List<Register> registers, boolean isVariadic) {
    this.registers = registers;
    parts = new CallOperand[isVariadic ? registers.size() / 2 : 0];
    Arrays.setAll(parts, i -> new CallOperand(registers.subList(2 * i, 2 * i + 2), false));
    texts = new TextView[parts.length];
  }

  static CallOperand[] of(Routine routine, List<Register> registers) {
    List<CallOperand> operands = new ArrayList<>();
    int next = 0;
    for (Class<?> type : routine.parameters()) {
      int end =
          type == TextView[].class ? registers.size() : next + (type == TextView.class ? 2 : 1);
      operands.add(new CallOperand(registers.subList(next, end), type == TextView[].class));
      next = end;
    }
    return operands.toArray(CallOperand[]::new);
  }

  /// Starts on a tile.
  void open() {
    for (CallOperand part : parts) {
      part.open();
    }
    if (parts.length == 0 && !registers.isEmpty() && registers.getFirst().lane != Lane.REF) {
      values = registers.getFirst().dense();
      lengths = registers.getLast().dense();
    }
  }

  public boolean getBoolean(int position) {
    return Native.getBit(values, position);
  }

  public int getInt(int position) {
    return Native.getInt(Native.bounded(values) + 4L * position);
  }

  public long getLong(int position) {
    return Native.getLong(Native.bounded(values) + 8L * position);
  }

  public float getFloat(int position) {
    return Float.intBitsToFloat(getInt(position));
  }

  public double getDouble(int position) {
    return Double.longBitsToDouble(getLong(position));
  }

  public @Nullable Object getObject(int position) {
    return registers.getFirst().object(position);
  }

  public @Nullable Object getTextView(int position) {
    int length = Native.getInt(Native.bounded(lengths) + 4L * position);
    return length < 0 ? null : text.moveTo(getLong(position), length);
  }

  public Object getTextViews(int position) {
    for (int i = 0; i < parts.length; i++) {
      Object part = parts[i].getTextView(position);
      // To store a reference costs a barrier of the garbage collector.
      if ((part == null) != (texts[i] == null)) {
        texts[i] = (TextView) part;
      }
    }
    return texts;
  }

  public @Nullable Object getTextList(int position) {
    return getLong(position) == 0 ? null : list.moveTo(getLong(position));
  }
}
