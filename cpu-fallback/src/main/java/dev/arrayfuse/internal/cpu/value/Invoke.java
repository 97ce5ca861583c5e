package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Cells;
import dev.arrayfuse.internal.cpu.primitive.Masks;
import dev.arrayfuse.internal.cpu.scalar.ScalarMethod;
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
import dev.arrayfuse.internal.hof.ir.Storage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Calls a Java method for each position that its guard allows.
public final class Invoke extends Instruction implements Outcome {
  private final ScalarMethod method;
  private final Class<?> resultType;
  private final CallOperands operands;
  private final Register guard;
  private final Register out;
  private final Register lengths;
  private final Register nulls;
  private final Register failures;
  private final TextResults texts;
  private int position;

  /// Calls a routine.
  ///
  /// @param arguments a register for each, but an address and a length for a string
  /// @param arena holds the strings that it computes
  public Invoke(
      Frame frame,
      Routine routine,
      Register out,
      List<Register> arguments,
      Register guard,
      TextArena arena) {
    super(frame, new ArrayList<>(arguments));
    method = new ScalarMethod(routine);
    resultType = routine.method().type().returnType();
    operands = new CallOperands(routine, arguments);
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
    operands.open();
    long wanted = guard.isUniform() ? 0 : guard.operand();
    if (out.lane == Lane.REF) {
      callForObjects(wanted, out.allocateObjects());
    } else if (TextView.class.isAssignableFrom(resultType)) {
      callForTexts(wanted, out.allocate(), lengths.allocate());
      lengths.settle();
    } else {
      callForBits(wanted, out.allocate());
      out.settle();
    }
    operands.close();
  }

  private void callForObjects(long wanted, @Nullable Object[] results) {
    for (int i = 0, size = frame.tile.size; i < size; i++) {
      results[i] = moveTo(wanted, i) ? callForObject() : null;
    }
  }

  private void callForTexts(long wanted, long addresses, long counts) {
    for (int i = 0, size = frame.tile.size; i < size; i++) {
      long address = 0;
      int length = 0;
      if (moveTo(wanted, i) && callForObject() instanceof TextView text) {
        NativeText result = texts.adopt(text);
        address = result.address();
        length = result.length();
      }
      Native.putLong(Native.bounded(addresses) + 8L * i, address);
      Native.putInt(Native.bounded(counts) + 4L * i, length);
    }
  }

  private void callForBits(long wanted, long results) {
    Storage storage = out.lane.storage();
    for (int i = 0, size = frame.tile.size; i < size; i++) {
      Cells.put(storage, results, i, moveTo(wanted, i) ? callForBits() : 0);
    }
  }

  private long callForBits() {
    if (resultType == TextList.class) {
      return callForObject() instanceof TextList list ? texts.adopt(list) : 0;
    }
    return method.bits(operands.bits, operands.objects, this);
  }

  private @Nullable Object callForObject() {
    Object result = method.object(operands.bits, operands.objects, this);
    if (result == null) {
      setNull();
    }
    return result;
  }

  /// Returns whether the guard, which has no mask if it is always true, allows the call.
  private boolean moveTo(long wanted, int next) {
    if (wanted != 0 && !Native.getBit(wanted, next)) {
      return false;
    }
    Interrupts.check();
    position = next;
    operands.moveTo(next);
    return true;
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
