package dev.arrayfuse.internal.expr.function.number;

import dev.arrayfuse.internal.expr.Outcome;

/// Roots, powers, logarithms and trigonometry. Each uses the method of `Math` or of `StrictMath`
/// that Spark does, since their last bits differ.
final class Maths {
  private static final double LN_2 = StrictMath.log(2);
  private static final int MAX_FACTORIAL = 20;

  private Maths() {}

  static double ln(double value, Outcome outcome) {
    if (value <= 0) {
      outcome.setNull();
    }
    return StrictMath.log(value);
  }

  static double cot(double value) {
    return 1 / Math.tan(value);
  }

  static double sec(double value) {
    return 1 / Math.cos(value);
  }

  static double csc(double value) {
    return 1 / Math.sin(value);
  }

  /// Adding zero makes the two zeros one.
  static double atan2(double y, double x) {
    return Math.atan2(y + 0.0, x + 0.0);
  }

  static double asinh(double value) {
    double size = Math.abs(value);
    double result;
    if (size < 0x1p-28) {
      result = size;
    } else if (size > 0x1p28) {
      result = StrictMath.log(size) + LN_2;
    } else if (size > 2) {
      result = StrictMath.log(2 * size + 1 / (Math.sqrt(size * size + 1) + size));
    } else {
      result = StrictMath.log1p(size + size * size / (1 + Math.sqrt(1 + size * size)));
    }
    return Math.copySign(result, value);
  }

  static double acosh(double value) {
    if (value < 1) {
      return Double.NaN;
    }
    if (value >= 0x1p28) {
      return StrictMath.log(value) + LN_2;
    }
    if (value > 2) {
      return StrictMath.log(2 * value - 1 / (value + Math.sqrt(value * value - 1)));
    }
    double excess = value - 1;
    return StrictMath.log1p(excess + Math.sqrt(2 * excess + excess * excess));
  }

  static double atanh(double value) {
    return 0.5 * (StrictMath.log1p(value) - StrictMath.log1p(-value));
  }

  static double log(double base, double value, Outcome outcome) {
    return ln(value, outcome) / ln(base, outcome);
  }

  static double log2(double value, Outcome outcome) {
    return ln(value, outcome) / LN_2;
  }

  static double log10(double value, Outcome outcome) {
    if (value <= 0) {
      outcome.setNull();
    }
    return StrictMath.log10(value);
  }

  static double log1p(double value, Outcome outcome) {
    if (value <= -1) {
      outcome.setNull();
    }
    return StrictMath.log1p(value);
  }

  static long factorial(int value, Outcome outcome) {
    if (value < 0 || value > MAX_FACTORIAL) {
      outcome.setNull();
      return 0;
    }
    long product = 1;
    for (int factor = 2; factor <= value; factor++) {
      product *= factor;
    }
    return product;
  }

  /// Buckets are numbered from `min` to `max`, which may be the lower.
  static long widthBucket(double value, double min, double max, long buckets, Outcome outcome) {
    if (buckets <= 0
        || buckets == Long.MAX_VALUE
        || Double.isNaN(value)
        || min == max
        || !Double.isFinite(min)
        || !Double.isFinite(max)) {
      outcome.setNull();
      return 0;
    }
    if (min < max ? value < min : value > min) {
      return 0;
    }
    return (min < max ? value >= max : value <= max)
        ? buckets + 1
        : (long) ((double) buckets * Math.abs(value - min) / Math.abs(max - min)) + 1;
  }
}
