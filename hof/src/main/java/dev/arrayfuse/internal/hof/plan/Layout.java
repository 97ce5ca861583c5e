package dev.arrayfuse.internal.hof.plan;

import dev.arrayfuse.internal.hof.ir.Sink.Store;

/// The stores that hold one output, level by level. Outputs may share stores.
public sealed interface Layout {
  /// Values of type `VOID`, of which there is nothing to store.
  record Nulls() implements Layout {}

  record Scalars(Store validity, Store values) implements Layout {}

  /// The lists' elements follow each other in `elements`. A null list has length 0.
  record Lists(Store validity, Store lengths, Layout elements) implements Layout {}
}
