package dev.arrayfuse.internal.hof.hash;

import dev.arrayfuse.internal.columnar.InputBuffer;
import dev.arrayfuse.internal.columnar.View;
import dev.arrayfuse.internal.hof.arrow.InputBuffers;
import dev.arrayfuse.internal.hof.ir.Source;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// The buffers of a table's column, for many threads. A view makes some of them on first use.
final class ColumnBuffers {
  private final View view;
  private final Map<Source.Input, InputBuffer> known = new ConcurrentHashMap<>();

  ColumnBuffers(View view) {
    this.view = view;
  }

  /// The first step of the input's path has led to this column.
  InputBuffer get(Source.Input input) {
    List<Integer> path = input.path();
    return known.computeIfAbsent(
        new Source.Input(0, path.subList(1, path.size()), input.part(), input.storage()),
        this::make);
  }

  private synchronized InputBuffer make(Source.Input input) {
    return InputBuffers.of(view, input);
  }
}
