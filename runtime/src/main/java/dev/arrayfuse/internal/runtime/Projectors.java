package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.columnar.scan.Demand;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.runtime.bind.Errors;
import dev.arrayfuse.internal.runtime.bind.JvmFlags;
import dev.arrayfuse.internal.runtime.compile.Query;
import dev.arrayfuse.internal.runtime.place.Dispatcher;
import dev.arrayfuse.internal.runtime.place.Profile;
import dev.arrayfuse.internal.runtime.stream.QueryDemand;
import java.time.Instant;
import java.util.List;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// The entry for this project's other modules. Its methods raise `ArrayFuseException`.
public final class Projectors {
  private Projectors() {}

  public static Projector compile(
      Schema schema,
      @Nullable DictionaryProvider dictionaries,
      List<String> select,
      Options options) {
    return compile(
        schema, dictionaries, resolve(schema, dictionaries, select, options), options, null);
  }

  /// Parses and types the select list, and the options' filter and parameters.
  public static Projection resolve(
      Schema schema,
      @Nullable DictionaryProvider dictionaries,
      List<String> select,
      Options options) {
    return Errors.translating(() -> Query.resolve(schema, dictionaries, select, options));
  }

  /// Compiles typed expressions, which carry their own modes, filter and parameters.
  ///
  /// @param device the one that `GPU` and `AUTO` may use, or null for the best of
  ///   [Devices#discover]
  public static Projector compile(
      Schema schema,
      @Nullable DictionaryProvider dictionaries,
      Projection projection,
      Options options,
      @Nullable Device device) {
    Dispatcher dispatcher = dispatcher(schema, dictionaries, projection, options, device);
    return new QueryProjector(
        dispatcher,
        dictionaries == null ? new DictionaryProvider.MapDictionaryProvider() : dictionaries,
        dispatcher.unbound(),
        null,
        false);
  }

  static Dispatcher dispatcher(
      Schema schema,
      @Nullable DictionaryProvider dictionaries,
      Projection projection,
      Options options,
      @Nullable Device device) {
    JvmFlags.check();
    return Errors.translating(
        () -> new Dispatcher(Query.of(schema, dictionaries, projection, options), device));
  }

  /// The kernels for all that the device can run of the projection. Empty if that is nothing.
  ///
  /// @param device null for the projector's own or, if it has none, the best there is
  public static String kernelSource(Projector projector, @Nullable Device device) {
    return Errors.translating(() -> ((QueryProjector) projector).dispatcher().kernelSource(device));
  }

  /// What a stream would need of its source. The projector has no parameters to bind.
  public static Demand demand(Projector projector, Workspace memory) {
    Dispatcher dispatcher = ((QueryProjector) projector).dispatcher();
    return Errors.translating(
        () ->
            new QueryDemand(
                dispatcher.query().projection(), dispatcher.unbound().arguments(memory), false));
  }

  public static Profile profile(Projector projector) {
    return ((QueryProjector) projector).dispatcher().meter().profile();
  }

  /// A view whose calls all happen at that time and number their rows from 0, so that equal calls
  /// give equal answers.
  public static Projector repeatable(Projector projector, Instant time) {
    return ((QueryProjector) projector).repeatable(time);
  }
}
