package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Masks;
import dev.arrayfuse.internal.cpu.text.NativeText;
import dev.arrayfuse.internal.cpu.text.TextArena;
import dev.arrayfuse.internal.cpu.text.TextResults;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.TextBuilder;
import dev.arrayfuse.internal.expr.TextList;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Routine;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Calls a Java method for each position that its guard allows.
public final class Invoke extends Instruction implements Outcome {
  private final CallLoop loop;
  private final boolean givesText;
  private final CallOperand[] operands;
  private final Register guard;
  private final Register out;
  private final Register lengths;
  private final Register nulls;
  private final Register failures;
  private final TextResults texts;
  private int position;

  /// The current tile's: the guard's mask, or 0 if it is always true, and where the results go.
  private long wanted;

  private long results;
  private long resultLengths;
  private @Nullable Object[] objects = {};

  /// Calls a routine.
  ///
  /// @param arguments a register for each, but an address and a length for a string
  /// @param arena holds the strings that it computes
  public Invoke(
      Frame frame,
      Routine routine,
      CallLoop loop,
      Register out,
      List<Register> arguments,
      Register guard,
      TextArena arena) {
    super(frame, new ArrayList<>(arguments));
    this.loop = loop;
    givesText = routine.result() == Lane.TEXT;
    operands = CallOperand.of(routine, arguments);
    this.guard = guard;
    this.out = out;
    lengths = new Register(Lane.I32, frame);
    nulls = new Register(Lane.BOOL, frame);
    failures = new Register(Lane.BOOL, frame);
    texts = new TextResults(arena);
    registers.addAll(List.of(guard, out, lengths, nulls, failures));
  }

  public Register report(Node.Report report) {
    return switch (report) {
      case NULL -> nulls;
      case FAILURE -> failures;
      case LENGTH -> lengths;
    };
  }

  @Override
  protected void run() {
    nulls.setUniform(0);
    failures.setUniform(0);
    if (guard.isUniform(0)) {
      out.setUniform(0);
      lengths.setUniform(0);
      return;
    }
    for (CallOperand operand : operands) {
      operand.open();
    }
    int size = frame.tile.size;
    wanted = guard.isUniform() ? 0 : guard.operand();
    if (out.lane == Lane.REF) {
      objects = out.allocateObjects();
      loop.run(this, operands, size);
      return;
    }
    results = cleared(out, size);
    resultLengths = givesText ? cleared(lengths, size) : 0;
    loop.run(this, operands, size);
    out.settle();
    if (givesText) {
      lengths.settle();
    }
  }

  /// A position that is skipped, or that gives null, is zero.
  private static long cleared(Register register, int size) {
    long address = register.allocate();
    Native.fill(address, register.lane.storage().bytes(size), (byte) 0);
    return address;
  }

  /// Returns whether the guard allows the call there. The loop then gives the result to the method
  /// for its type.
  public boolean moveTo(int next) {
    Interrupts.check();
    position = next;
    return wanted == 0 || Native.getBit(wanted, next);
  }

  public void putBoolean(boolean value) {
    Native.putBit(results, position, value);
  }

  public void putInt(int value) {
    Native.putInt(Native.bounded(results + 4L * position), value);
  }

  public void putLong(long value) {
    Native.putLong(Native.bounded(results + 8L * position), value);
  }

  public void putFloat(float value) {
    putInt(Float.floatToRawIntBits(value));
  }

  public void putDouble(double value) {
    putLong(Double.doubleToRawLongBits(value));
  }

  public void putObject(@Nullable Object value) {
    objects[position] = value;
    if (value == null) {
      setNull();
    }
  }

  public void putTextView(@Nullable Object value) {
    if (value == null) {
      setNull();
      return;
    }
    NativeText text = texts.adopt((TextView) value);
    putLong(text.address());
    Native.putInt(Native.bounded(resultLengths + 4L * position), text.length());
  }

  public void putTextList(@Nullable Object value) {
    if (value == null) {
      setNull();
    } else {
      putLong(texts.adopt((TextList) value));
    }
  }

  @Override
  public TextView slice(TextView text, int start, int end) {
    return texts.slice(text, start, end);
  }

  @Override
  public TextBuilder newText() {
    return texts.newText();
  }

  @Override
  public TextList.Builder newList() {
    return texts.newList();
  }

  @Override
  public void setNull() {
    Masks.set(nulls.mutable(), position);
  }

  @Override
  public void fail(String condition, String message, Object... values) {
    Masks.set(failures.mutable(), position);
  }
}
