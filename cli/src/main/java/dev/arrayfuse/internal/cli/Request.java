package dev.arrayfuse.internal.cli;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.expr.parse.Parser;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.runtime.Projectors;
import dev.arrayfuse.internal.runtime.bind.HeldLookup;
import dev.arrayfuse.internal.runtime.compile.Query;
import dev.arrayfuse.io.Input;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// A select list with its options and the values of its parameters. Its methods blame the command
/// for an expression that does not compile.
record Request(List<String> select, Options options, Map<String, Literal> parameters) {
  /// Each parameter becomes its literal, so that `0.5` means in `--param` what it means in the
  /// text.
  Projection resolve(Schema schema, @Nullable DictionaryProvider dictionaries) {
    List<Field> columns = ArrowTypes.columns(schema, dictionaries);
    Resolver resolver =
        new Resolver(options.ansi(), options.timeZone(), parameters)
            .withLookups(HeldLookup.tables(options));
    return Failure.blamingCommand(
        () ->
            resolver.resolve(
                columns, List.of(), select, options.filter().orElse(null), Query.orderBy(options)));
  }

  /// For the best rows, if there are keys.
  Request withTop(List<String> keys, @Nullable Long limit) {
    if (keys.isEmpty()) {
      return this;
    }
    if (limit == null) {
      throw Failure.usage(
          "--order-by needs --limit: ArrayFuse keeps the best rows, and a full sort belongs to the engine around it.");
    }
    EngineFlags.checkAtLeast("--limit", limit, 0);
    String joined = String.join("\n, ", keys);
    Failure.blamingCommand(() -> Stacks.deep(() -> Parser.sortKeys(joined)));
    return new Request(select, options.withTop(limit, joined), parameters);
  }

  Request with(LookupFiles lookups) {
    return new Request(select, lookups.addTo(options), parameters);
  }

  /// The options with the parameters declared, as a program that binds them would have them.
  Options declaringParameters() {
    Options declared = options;
    for (Map.Entry<String, Literal> parameter : parameters.entrySet()) {
      declared = declared.withParameter(parameter.getKey(), parameter.getValue().type().sql());
    }
    return declared;
  }

  Projector compile(
      Projection projection, Schema schema, @Nullable DictionaryProvider dictionaries) {
    return compile(projection, schema, dictionaries, options);
  }

  /// The names of the columns that the projection uses, found without building any loop.
  List<String> usedColumns(Projection projection, Input input) {
    Options plain = options.withBackend(Backend.REFERENCE);
    try (Projector probe = compile(projection, input.schema(), input.dictionaries(), plain)) {
      return probe.inputColumns();
    }
  }

  private static Projector compile(
      Projection projection,
      Schema schema,
      @Nullable DictionaryProvider dictionaries,
      Options options) {
    return Failure.blamingCommand(
        () -> Projectors.compile(schema, dictionaries, projection, options, null));
  }
}
