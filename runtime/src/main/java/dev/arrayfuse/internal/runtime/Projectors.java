package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.hof.backend.Device;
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
    return Errors.translating(
        () -> {
          List<Field> parameters =
              options.parameters().entrySet().stream()
                  .map(entry -> new Field(entry.getKey(), Ddl.type(entry.getValue())))
                  .toList();
          return new Resolver(options.ansi(), options.timeZone())
              .withLookups(HeldLookup.tables(options))
              .withFunctions(options.functions().stream().map(UserMethods::adapt).toList())
              .resolve(
                  ArrowTypes.columns(schema, dictionaries),
                  parameters,
                  select,
                  options.filter().orElse(null));
        });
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
    JvmFlags.check();
    return Errors.translating(
        () ->
            new QueryProjector(
                new Query(schema, dictionaries, projection, options, device), dictionaries));
  }

  /// The kernels for all that the device can run of the projection. Empty if that is nothing.
  ///
  /// @param device null for the projector's own or, if it has none, the best there is
  public static String kernelSource(Projector projector, @Nullable Device device) {
    return Errors.translating(
        () -> ((QueryProjector) projector).query().router().kernelSource(device));
  }
}
