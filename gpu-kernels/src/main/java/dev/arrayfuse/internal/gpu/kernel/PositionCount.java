package dev.arrayfuse.internal.gpu.kernel;

/// A number of positions.
///
/// @param cell where the device finds the exact number
/// @param limit what the host knows of it, to size columns and launches
public record PositionCount(int cell, Limit limit) {
  /// A number that an extent does not exceed.
  public sealed interface Limit {}

  public record One() implements Limit {}

  public record Rows() implements Limit {}

  /// The sum of the lengths in the program's input of that index.
  public record Total(int input) implements Limit {}

  /// Unknown until a [Command.Measure] has read that cell back.
  public record Measured(int cell) implements Limit {}
}
