package dev.arrayfuse.internal.runtime.stream;

import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.columnar.scan.Demand;
import dev.arrayfuse.internal.columnar.scan.FieldUse;
import dev.arrayfuse.internal.columnar.scan.RowSummary;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.runtime.bind.Arguments;
import dev.arrayfuse.internal.runtime.compile.FieldUses;
import dev.arrayfuse.internal.runtime.compile.Uses;
import java.util.Map;

/// What one stream of a query needs of its source.
public final class QueryDemand implements Demand {
  private final Projection projection;
  private final Arguments arguments;
  private final int depth;
  private final Map<Integer, FieldUse> uses;
  private final boolean keepsRowsWhole;

  /// @param keepsRowsWhole as rejects do
  public QueryDemand(Projection projection, Arguments arguments, boolean keepsRowsWhole) {
    this.projection = projection;
    this.arguments = arguments;
    this.keepsRowsWhole = keepsRowsWhole;
    this.depth = Uses.of(projection, projection.computed()).depth();
    this.uses = Stacks.withRoom(4 * depth, () -> FieldUses.of(projection));
  }

  @Override
  public FieldUse use(int column) {
    return keepsRowsWhole ? FieldUse.WHOLE : uses.getOrDefault(column, FieldUse.OUTLINE);
  }

  @Override
  public boolean mayKeepAny(RowSummary rows) {
    Expr filter = projection.filter();
    try (Workspace scratch = Workspace.uncharged()) {
      return filter == null
          || Stacks.withRoom(
              4 * depth,
              () -> new FilterOutlook(projection, arguments, rows, scratch).mayBeTrue(filter));
    }
  }
}
