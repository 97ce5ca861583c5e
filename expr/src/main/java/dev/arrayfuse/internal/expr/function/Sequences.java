package dev.arrayfuse.internal.expr.function;

import static dev.arrayfuse.internal.expr.function.Conditions.ILLEGAL_SEQUENCE;
import static dev.arrayfuse.internal.expr.function.Conditions.SEQUENCE_SIZE_LIMIT;
import static dev.arrayfuse.internal.expr.function.Table.method;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.Definition.Scalar;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/// `sequence`.
final class Sequences {
  /// Computes its elements, so that a long one takes no memory.
  private static final class Progression extends AbstractList<Object> implements RandomAccess {
    private final long start;
    private final long step;
    private final int size;
    private final DataType type;

    Progression(long start, long step, int size, DataType type) {
      this.start = start;
      this.step = step;
      this.size = size;
      this.type = type;
    }

    @Override
    public Object get(int index) {
      return Types.box(start + step * Objects.checkIndex(index, size), type);
    }

    @Override
    public int size() {
      return size;
    }
  }

  private Sequences() {}

  static Expr build(Builder call, List<Expr> arguments) {
    List<Expr> bounds = widened(call, arguments);
    DataType type = bounds.getFirst().type();
    if (!Types.isInteger(type)) {
      throw wrongTypes(call);
    }
    Scalar integers = method(Sequences.class, "integers", 3).lowersTo(Intrinsic.GUARDED);
    return call.link(integers, new Array(type), bounds);
  }

  static List<?> integers(Site site, long start, long stop, Outcome outcome) {
    return integers(site, start, stop, start <= stop ? 1 : -1, outcome);
  }

  static List<?> integers(Site site, long start, long stop, long step, Outcome outcome) {
    return new Progression(
        start, step, length(start, stop, step, outcome), ((Array) site.result()).element());
  }

  /// Zero if the call fails.
  private static int length(long start, long stop, long step, Outcome outcome) {
    if (start == stop) {
      return 1;
    }
    if (Long.signum(step) != (start < stop ? 1 : -1)) {
      outcome.fail(
          ILLEGAL_SEQUENCE, "A sequence cannot go from %s to %s by %s.", start, stop, step);
      return 0;
    }
    long steps =
        step > 0
            ? Long.divideUnsigned(stop - start, step)
            : Long.divideUnsigned(start - stop, -step);
    long length = steps < 0 || steps == Long.MAX_VALUE ? Long.MAX_VALUE : steps + 1;
    return Splices.isTooLong(length, SEQUENCE_SIZE_LIMIT, outcome) ? 0 : (int) length;
  }

  private static List<Expr> widened(Builder call, List<Expr> values) {
    DataType type = call.widest(values);
    if (type == null) {
      throw wrongTypes(call);
    }
    return values.stream().map(value -> call.cast(value, type)).toList();
  }

  private static SqlException wrongTypes(Builder call) {
    return call.error(
        "DATATYPE_MISMATCH.SEQUENCE_WRONG_INPUT_TYPES",
        "`sequence` takes integers, or two dates or timestamps and an interval.");
  }
}
