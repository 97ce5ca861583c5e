package dev.arrayfuse.internal.perf.workload;

import dev.arrayfuse.internal.expr.DataType;

/// How many leaf values of an output are not null, and their sum. Each engine can compute it in its
/// own SQL.
///
/// The leaves are the elements of arrays, the fields of structs and the keys and values of maps.
/// True counts as 1, a decimal as its unscaled value, a string as its length in bytes, a date as
/// its days and a timestamp as its microseconds since 1970.
///
/// @param integers the sum of all but the `FLOAT`s and `DOUBLE`s, which wraps at 64 bits
public record Checksum(long count, long integers, double doubles) {
  /// Whether another engine's is the same, though it added the floating-point leaves in another
  /// order.
  public boolean matches(Checksum other, DataType type) {
    double tolerance = type.sql().contains("FLOAT") ? 1e-6 : 1e-9;
    return count == other.count
        && integers == other.integers
        && (Double.compare(doubles, other.doubles) == 0
            || (Double.isFinite(doubles)
                && Math.abs(doubles - other.doubles) <= tolerance * Math.abs(doubles)));
  }
}
