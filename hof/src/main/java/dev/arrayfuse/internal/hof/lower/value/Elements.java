package dev.arrayfuse.internal.hof.lower.value;

import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Value;

/// An array, or a map as the array of its entries. It has failed if any element has, so its slots
/// never hold a failure.
///
/// @param emptyWhenNull whether the contents are known to have no slots where the array is null
public record Elements(Contents contents, Value valid, Value failed, boolean emptyWhenNull)
    implements Lowered {
  @Override
  public Domain level() {
    return contents.level().inner(valid.domain()).inner(failed.domain());
  }

  @Override
  public Elements with(Value newValid, Value newFailed) {
    return new Elements(contents, newValid, newFailed, emptyWhenNull && newValid.equals(valid));
  }

  /// The same array with other contents of the same length.
  public Elements with(Contents newContents) {
    return new Elements(newContents, valid, failed, emptyWhenNull);
  }
}
