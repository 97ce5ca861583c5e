package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.hof.backend.RowBlocks;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Hands out the cells and columns of one plan.
final class HeapLayout {
  private final List<Source.Input> available;
  private final Map<Map.Entry<Source.Input, KernelPlan.Form>, KernelPlan.Input> inputs =
      new LinkedHashMap<>();
  private final List<HeapColumn> columns = new ArrayList<>();
  private int cells = KernelPlan.ROWS_CELL + 1;

  HeapLayout(List<Source.Input> available) {
    this.available = available;
  }

  int newCell() {
    return cells++;
  }

  HeapColumn newColumn(PositionCount extent, HeapColumn.Shape shape, int width) {
    columns.add(new HeapColumn(newCell(), extent, shape, width));
    return columns.getLast();
  }

  HeapColumn newBitmap(PositionCount extent) {
    return newColumn(extent, HeapColumn.Shape.WORDS, Integer.BYTES);
  }

  KernelPlan.Input input(Source.Input source, KernelPlan.Form form) {
    Source.Input plain =
        form == KernelPlan.Form.BLOCK_STARTS
            ? RowBlocks.ofLists(source, Source.Part.STARTS)
            : source;
    return inputs.computeIfAbsent(
        Map.entry(source, form),
        _ ->
            new KernelPlan.Input(
                source, form, available.indexOf(plain), inputs.size(), newCell(), newCell()));
  }

  /// The extent of a domain of elements, whose exact size will be in that cell.
  PositionCount extent(Domain domain, int cell) {
    Source.Input lengths = domain.bound();
    return new PositionCount(
        cell,
        lengths == null
            ? new PositionCount.Measured(cell)
            : new PositionCount.Total(available.indexOf(lengths)));
  }

  int cells() {
    return cells;
  }

  List<KernelPlan.Input> inputs() {
    return List.copyOf(inputs.values());
  }

  List<HeapColumn> columns() {
    return List.copyOf(columns);
  }
}
