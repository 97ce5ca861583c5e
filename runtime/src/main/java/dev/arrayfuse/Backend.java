package dev.arrayfuse;

/// Where a projection runs. Every back end gives the same answers.
public enum Backend {
  /// The CPU or, for each loop and batch where it is estimated to be faster, a GPU.
  AUTO,
  /// Fused loops of SIMD code.
  CPU,
  /// The best OpenCL device of any kind. Compiling fails if there is none.
  GPU,
  /// The plain row-at-a-time evaluator that the others are tested against.
  REFERENCE
}
