package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Hands out the cells and columns of one plan.
final class Heap {
  private final List<Source.Input> available;
  private final Map<Source.Input, KernelPlan.Input> inputs = new LinkedHashMap<>();
  private final List<Column> columns = new ArrayList<>();
  private int cells = KernelPlan.ROWS_CELL + 1;

  Heap(List<Source.Input> available) {
    this.available = available;
  }

  int newCell() {
    return cells++;
  }

  Column newColumn(Extent extent, Column.Shape shape, int width) {
    columns.add(new Column(newCell(), extent, shape, width));
    return columns.getLast();
  }

  Column newBitmap(Extent extent) {
    return newColumn(extent, Column.Shape.WORDS, Integer.BYTES);
  }

  KernelPlan.Input input(Source.Input source) {
    return inputs.computeIfAbsent(
        source, _ -> new KernelPlan.Input(source, available.indexOf(source), newCell(), newCell()));
  }

  /// The extent of a domain of elements, whose exact size will be in that cell.
  Extent extent(Domain domain, int cell) {
    Source.Input lengths = domain.bound();
    return new Extent(
        cell,
        lengths == null ? new Extent.Measured(cell) : new Extent.Total(available.indexOf(lengths)));
  }

  int cells() {
    return cells;
  }

  List<KernelPlan.Input> inputs() {
    return List.copyOf(inputs.values());
  }

  List<Column> columns() {
    return List.copyOf(columns);
  }
}
