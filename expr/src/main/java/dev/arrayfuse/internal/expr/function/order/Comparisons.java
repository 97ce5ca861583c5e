package dev.arrayfuse.internal.expr.function.order;

import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Text;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Spark's order of values, and the predicates.
public final class Comparisons {
  private Comparisons() {}

  /// Compares two values of one type. Null is the least, NaN the greatest, and the zeros are equal.
  public static int compare(@Nullable Object a, @Nullable Object b) {
    if (a == null || b == null) {
      return Boolean.compare(a != null, b != null);
    }
    return switch (a) {
      case Boolean left -> left.compareTo((Boolean) b);
      // Adding zero turns -0.0 into 0.0.
      case Float left -> Float.compare(left + 0f, (Float) b + 0f);
      case Double left -> Double.compare(left + 0d, (Double) b + 0d);
      case BigDecimal left -> left.compareTo((BigDecimal) b);
      case Number left -> Long.compare(left.longValue(), ((Number) b).longValue());
      case Text left -> left.compareTo((Text) b);
      case List<?> left -> compareElements(left, (List<?>) b);
      default -> throw new IllegalArgumentException("Unordered value of " + a.getClass());
    };
  }

  public static boolean equal(@Nullable Object a, @Nullable Object b) {
    return compare(a, b) == 0;
  }

  public static boolean less(Object a, Object b) {
    return compare(a, b) < 0;
  }

  public static boolean lessOrEqual(Object a, Object b) {
    return compare(a, b) <= 0;
  }

  public static boolean greater(Object a, Object b) {
    return compare(a, b) > 0;
  }

  public static boolean greaterOrEqual(Object a, Object b) {
    return compare(a, b) >= 0;
  }

  public static boolean not(boolean value) {
    return !value;
  }

  public static boolean isNull(@Nullable Object value) {
    return value == null;
  }

  public static boolean isNaN(@Nullable Number value) {
    return value != null && Double.isNaN(value.doubleValue());
  }

  private static int compareElements(List<?> a, List<?> b) {
    Interrupts.check();
    for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
      int order = compare(a.get(i), b.get(i));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(a.size(), b.size());
  }
}
