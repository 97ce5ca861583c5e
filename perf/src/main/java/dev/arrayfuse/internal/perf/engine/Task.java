package dev.arrayfuse.internal.perf.engine;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.perf.workload.Case;
import dev.arrayfuse.internal.perf.workload.InputTable;
import java.util.List;

/// A case with its data.
///
/// @param options the case's own. A peer follows their workers, ANSI mode and time zone.
/// @param types of the outputs
public record Task(Case workload, InputTable input, Options options, List<DataType> types) {
  /// From the options of the whole run.
  public static Task of(Case workload, InputTable input, Options options) {
    Options own = workload.configure(options);
    List<DataType> types =
        workload.resolve(input, own).result().stream().map(DataType.Field::type).toList();
    return new Task(workload, input, own, types);
  }
}
