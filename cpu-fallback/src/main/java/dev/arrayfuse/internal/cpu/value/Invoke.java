package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Cells;
import dev.arrayfuse.internal.cpu.primitive.Masks;
import dev.arrayfuse.internal.cpu.scalar.ScalarMethod;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Routine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Calls a Java method for each position that its guard allows.
public final class Invoke extends Instruction implements Outcome {
  private final ScalarMethod method;
  private final Register out;
  private final Register nulls;
  private final Register failures;
  private final Register[] arguments;
  private final Register guard;
  private final long[] bits;
  private final @Nullable Object[] objects;
  private int position;

  public Invoke(
      Frame frame, Routine routine, Register out, List<Register> arguments, Register guard) {
    super(frame, new ArrayList<>(arguments));
    method = new ScalarMethod(routine, arguments.size());
    this.out = out;
    this.arguments = arguments.toArray(Register[]::new);
    this.guard = guard;
    nulls = new Register(Lane.BOOL, frame);
    failures = new Register(Lane.BOOL, frame);
    bits = new long[arguments.size()];
    objects = new Object[arguments.size()];
    registers.addAll(List.of(guard, out, nulls, failures));
  }

  /// Where the method reported a failure or, if `failure` is false, a null.
  public Register report(boolean failure) {
    return failure ? failures : nulls;
  }

  @Override
  protected void run() {
    nulls.setUniform(0);
    failures.setUniform(0);
    if (guard.isUniform(0)) {
      out.setUniform(0);
    } else if (out.lane == Lane.REF) {
      callForObjects(out.allocateObjects());
    } else {
      callForBits(out.allocate());
      out.settle();
    }
    Arrays.fill(objects, null);
  }

  private void callForObjects(@Nullable Object[] results) {
    for (position = 0; position < frame.tile.size; position++) {
      results[position] = null;
      if (takeArguments()) {
        results[position] = method.object(bits, objects, this);
        if (results[position] == null) {
          setNull();
        }
      }
    }
  }

  private void callForBits(long results) {
    for (position = 0; position < frame.tile.size; position++) {
      Cells.put(
          out.lane.storage(),
          results,
          position,
          takeArguments() ? method.bits(bits, objects, this) : 0);
    }
  }

  /// Returns whether the guard allows the call.
  private boolean takeArguments() {
    if (guard.get(position) == 0) {
      return false;
    }
    Interrupts.check();
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i].lane == Lane.REF) {
        objects[i] = arguments[i].object(position);
      } else {
        bits[i] = arguments[i].get(position);
      }
    }
    return true;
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
