package dev.arrayfuse.internal.expr;

import dev.arrayfuse.internal.expr.DataType.Simple;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How large a boxed value would be in Arrow. Its lists may be computed or shared, so that can be
/// far more than it takes on the heap.
public final class Weight {
  /// A string counts for one element, and for one more with each so many bytes.
  private static final int BYTES_PER_ELEMENT = 16;

  private Weight() {}

  /// The elements and fields at every level. It stops counting somewhere above `enough`.
  public static long of(@Nullable Object value, DataType type, long enough) {
    if (value instanceof Text text) {
      return text.bytes().length / BYTES_PER_ELEMENT;
    }
    if (!(value instanceof List<?> parts)) {
      return 0;
    }
    long weight = parts.size();
    DataType element =
        switch (type) {
          case DataType.Array array -> array.element();
          case DataType.MapOf map -> Types.entries(map).element();
          default -> null;
        };
    if (element != null
        && !Types.isNested(element)
        && element != Simple.STRING
        && element != Simple.BINARY) {
      return weight;
    }
    for (int i = 0; i < parts.size() && weight <= enough; i++) {
      DataType part = element != null ? element : ((DataType.Struct) type).fields().get(i).type();
      weight += of(parts.get(i), part, enough - weight);
    }
    return weight;
  }
}
