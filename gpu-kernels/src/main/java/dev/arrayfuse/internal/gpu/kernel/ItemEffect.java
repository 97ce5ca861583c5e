package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.List;

/// Something that each work-item of a stage leaves in a column.
sealed interface ItemEffect {
  HeapColumn column();

  /// Orders the effects so that those which share code tend to share a stage.
  default int order() {
    return switch (this) {
      case Write write -> write.value().id();
      case Flag flag -> flag.value().id();
      case Reduce reduce -> reduce.sinks().getLast().operands().getLast().id();
      case Scatter scatter -> scatter.store().value().id();
      case Count count -> count.store().keep().id();
      case Append append -> append.store().value().id();
    };
  }

  /// Writes a value at the item's own position; a `BIT` takes a byte.
  record Write(Value value, Storage storage, HeapColumn column) implements ItemEffect {}

  /// Sets the item's bit of a bitmap.
  record Flag(Value value, HeapColumn column) implements ItemEffect {}

  /// Feeds a segmented reduction.
  ///
  /// @param sinks one, or up to 64 of the kind `ANY`, which take a bit each
  record Reduce(Combiner combiner, List<Sink> sinks, HeapColumn column) implements ItemEffect {}

  /// Writes a store's value at its rank among the items that are kept.
  record Scatter(Sink.Store store, Prefix kept, HeapColumn column) implements ItemEffect {}

  /// Counts what the item's serial loops would add to a store.
  record Count(Sink.Store store, HeapColumn column) implements ItemEffect {}

  /// Writes what the item's serial loops add to a store, after what the earlier items add.
  record Append(Sink.Store store, Prefix counts, HeapColumn column) implements ItemEffect {}
}
