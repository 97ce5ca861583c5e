package dev.arrayfuse.internal.hof.ir;

/// One thing that a loop does at each of its positions: it computes a value of its domain, or runs
/// an inner loop.
public sealed interface Step permits Step.Compute, Loop {
  record Compute(Value value) implements Step {}
}
