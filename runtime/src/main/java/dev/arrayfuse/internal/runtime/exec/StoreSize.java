package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Storage;

/// What is known of a result's size before it is computed.
///
/// @param perRow it has at most one value for each row
/// @param lengths the index of the program's input whose total is its most values, or -1
/// @param slot that input's slot, if it is the lengths of a whole column or parameter; else -1
/// @param exact it has just that many values
record StoreSize(Storage storage, boolean perRow, int lengths, int slot, boolean exact) {
  static StoreSize of(Sink.Store store, Program program) {
    if (store.value().lane() == Lane.TEXT) {
      // Each position appends a whole string.
      return new StoreSize(store.storage(), false, -1, -1, false);
    }
    boolean keepsAll = store.keep().isConstant(1);
    Source.Input bound = store.over().isRows() ? null : store.over().bound();
    if (bound == null || !bound.path().isEmpty()) {
      boolean perRow = store.over().isRows();
      return new StoreSize(store.storage(), perRow, -1, -1, perRow && keepsAll);
    }
    return new StoreSize(
        store.storage(),
        false,
        program.inputs().indexOf(bound),
        bound.slot(),
        keepsAll && store.over().length().node() instanceof Node.Read);
  }
}
