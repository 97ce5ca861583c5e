package dev.arrayfuse.internal.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A lookup table, as the resolver and the reference evaluator see it. A call's first argument is a
/// literal that holds it.
public interface Matches {
  DataType keyType();

  DataType valueType();

  /// The boxed values of the first `most` rows that have that key, in the table's order.
  List<@Nullable Object> find(Object key, int most);
}
