package dev.arrayfuse.internal.perf.workload;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.runtime.Projectors;
import java.util.List;
import java.util.Map;

/// A select list and the data that it is timed on.
public interface Case {
  String label();

  /// Cases that differ only in their data have the same one.
  default String queryName() {
    return label();
  }

  /// In Spark SQL, one expression for each output.
  List<String> select();

  /// Cases with equal datasets share one copy of the data.
  TableSource dataset(Scale scale);

  /// The run's options, with what this case needs: its parameters' types, or its time zone.
  default Options configure(Options options) {
    return options;
  }

  /// The values of its parameters, as `Projector.bind` takes them.
  default Map<String, ?> arguments() {
    return Map.of();
  }

  /// The rows of its lookup tables by name, for a peer to load. [#configure] adds the same.
  default Map<String, Map<?, ?>> lookups() {
    return Map.of();
  }

  /// Types the select list, with options from [#configure].
  default Projection resolve(InputTable input, Options options) {
    return Projectors.resolve(input.schema(), input.dictionaries(), select(), options);
  }
}
