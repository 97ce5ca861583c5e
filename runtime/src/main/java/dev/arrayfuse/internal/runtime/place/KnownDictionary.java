package dev.arrayfuse.internal.runtime.place;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Dictionaries;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.function.user.Journal;
import dev.arrayfuse.internal.hof.hash.EntryTable;
import dev.arrayfuse.internal.hof.hash.Table;
import dev.arrayfuse.internal.runtime.bind.Lifetime;
import dev.arrayfuse.internal.runtime.exec.InputBatch;
import dev.arrayfuse.internal.runtime.exec.MarkedRows;
import dev.arrayfuse.internal.runtime.exec.RowRange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/// A copy of a dictionary that batches have brought, and the tables of expressions over its
/// entries.
final class KnownDictionary {
  private final Workspace memory = Workspace.uncharged();
  private final Lifetime lifetime = new Lifetime("The dictionary", memory::close);
  private final Column copy;
  private final Map<Expr, Table> tables = new HashMap<>();

  /// The column that it was last seen as, which is never read: it may have been freed.
  private Column lastSeen;

  KnownDictionary(Column entries) {
    try {
      copy =
          new Copier(memory, Copier.Sharing.NOTHING)
              .select(entries, Selection.range(0, entries.count()));
    } catch (RuntimeException | Error e) {
      memory.close();
      throw e;
    }
    lastSeen = entries;
  }

  /// A caller may fill the same memory with another dictionary, so a new column is compared whole.
  @SuppressWarnings("ReferenceEquality")
  boolean wasLastSeenAs(Column entries) {
    return entries == lastSeen;
  }

  /// A caller may fill the same memory with another dictionary, so a new column is compared whole.
  boolean is(Column entries) {
    boolean isSame = Dictionaries.areEqual(copy, entries);
    lastSeen = isSame ? entries : lastSeen;
    return isSame;
  }

  Lifetime lifetime() {
    return lifetime;
  }

  /// The plan evaluates the expression on a batch of one column.
  synchronized Table table(Expr expr, Supplier<Dispatcher> plan) {
    return tables.computeIfAbsent(
        expr,
        _ -> expr instanceof Expr.Column ? new EntryTable(copy, 0, memory) : compute(plan.get()));
  }

  private Table compute(Dispatcher dispatcher) {
    InputBatch input =
        new InputBatch(
            List.of(copy),
            copy.count(),
            0,
            0,
            false,
            dispatcher.unbound().arguments(memory),
            memory);
    MarkedRows rows =
        dispatcher.mark(
            new RowRange(
                input,
                0,
                copy.count(),
                1,
                RowRange.OnFailure.REJECT,
                memory,
                new Journal(0, copy.count())));
    return new EntryTable(rows.columns().getFirst(), rows.failed(), memory);
  }
}
