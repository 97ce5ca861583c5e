package dev.arrayfuse.internal.cpu.fused;

import dev.arrayfuse.internal.cpu.primitive.Tile;

/// What a [Trainee] needs to write a loop, and to run it on dummy values.
public interface Blueprint {
  /// The size of each piece of dummy memory.
  int DUMMY_BYTES = 64 << 10;

  /// A short run that takes every way through the loop. The JIT compiler leaves out any other.
  ///
  /// @param operations about how many SIMD instructions it should take
  @SuppressWarnings("ArrayRecordComponent") // Drills are never compared.
  record Drill(long[] slots, Tile tile, double operations) {}

  /// Equal for blueprints that give the same code.
  String key();

  VectorLoop write();

  /// The addresses are of zeros to read, of memory to write, and of `int`s of which some are 0.
  Drill drill(long input, long output, long choices);
}
