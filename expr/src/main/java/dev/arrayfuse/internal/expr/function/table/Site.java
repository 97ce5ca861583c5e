package dev.arrayfuse.internal.expr.function.table;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Outcome;
import java.time.ZoneId;
import java.util.List;

/// What is known of a call when it is compiled. A scalar method that needs it declares it as its
/// first parameter.
public record Site(List<DataType> parameters, DataType result, Mode mode, ZoneId zone) {
  public Site {
    parameters = List.copyOf(parameters);
  }

  /// A cast within this call.
  public Site casting(DataType from, DataType to) {
    return new Site(List.of(from), to, mode, zone);
  }

  /// Whether the method should fail where the exact answer does not exist.
  public boolean isStrict() {
    return mode != Mode.LEGACY;
  }

  /// Reports a failure that is a null in legacy mode.
  public void failOrNull(Outcome outcome, String condition, String message, Object... values) {
    if (isStrict()) {
      outcome.fail(condition, message, values);
    } else {
      outcome.setNull();
    }
  }
}
