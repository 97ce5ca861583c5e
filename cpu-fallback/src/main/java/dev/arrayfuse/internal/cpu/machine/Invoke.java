package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.primitive.Cells;
import dev.arrayfuse.internal.cpu.primitive.Masks;
import dev.arrayfuse.internal.cpu.scalar.ScalarMethod;
import dev.arrayfuse.internal.expr.function.Outcome;
import dev.arrayfuse.internal.expr.function.Overload;
import dev.arrayfuse.internal.hof.ir.Lane;
import java.util.ArrayList;
import java.util.List;

/// Calls the scalar method of a function that has no lowering, for each position that its guard
/// allows.
final class Invoke extends Instruction implements Outcome {
  private final ScalarMethod method;
  private final Register out;
  private final Register nulls;
  private final Register failures;
  private final List<Register> arguments;
  private final Register guard;
  private final long[] bits;
  private int position;

  Invoke(Frame frame, Overload overload, Register out, List<Register> arguments, Register guard) {
    super(frame, new ArrayList<>(arguments));
    method = new ScalarMethod(overload);
    this.out = out;
    this.arguments = arguments;
    this.guard = guard;
    nulls = new Register(Lane.BOOL, frame);
    failures = new Register(Lane.BOOL, frame);
    bits = new long[arguments.size()];
    registers.addAll(List.of(guard, out, nulls, failures));
  }

  /// Where the method reported a failure or, if `failure` is false, a null.
  Register report(boolean failure) {
    return failure ? failures : nulls;
  }

  @Override
  void run() {
    nulls.setUniform(0);
    failures.setUniform(0);
    long results = out.allocate();
    for (position = 0; position < frame.tile.size; position++) {
      long result = 0;
      if (guard.get(position) != 0) {
        for (int i = 0; i < bits.length; i++) {
          bits[i] = arguments.get(i).get(position);
        }
        result = method.call(bits, this);
      }
      Cells.put(out.lane.storage(), results, position, result);
    }
    out.settle();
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
