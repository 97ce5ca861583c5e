package dev.arrayfuse.internal.expr;

import java.util.List;

/// How an input row becomes a row for each combination of its generators' elements. The last
/// generator varies fastest.
///
/// @param generators one for each of the projection's first outputs
public record Generation(List<Generator> generators, List<Column> columns) {
  /// One array or map.
  ///
  /// @param text how `explain` speaks of it
  /// @param isOuter whether a null or empty one gives one row of nulls, and not none
  public record Generator(String text, boolean isOuter) {}

  /// One column of the result.
  ///
  /// @param output the projection's output that it is made from
  /// @param ordinal that of a [Part#FIELD]
  public record Column(DataType.Field field, int output, Part part, int ordinal) {}

  public enum Part {
    /// The output itself, repeated.
    WHOLE,
    POSITION,
    ELEMENT,
    /// A field of the element. A map's key and value are such.
    FIELD
  }
}
