package dev.arrayfuse.internal.runtime.compile;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Generation;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.Top;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.expr.resolve.OrderBy;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.hof.lower.value.Target;
import dev.arrayfuse.internal.hof.plan.Plan;
import dev.arrayfuse.internal.hof.plan.Planner;
import dev.arrayfuse.internal.runtime.bind.HeldLookup;
import dev.arrayfuse.internal.runtime.bind.UserMethods;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// A projection that is checked against a schema. It holds nothing that must be freed.
public record Query(
    Projection projection,
    Options options,
    InputColumns inputs,
    OutputColumns outputs,
    RejectColumns rejects) {
  /// Parses and types the select list, and the options' filter and parameters.
  public static Projection resolve(
      Schema schema,
      @Nullable DictionaryProvider dictionaries,
      List<String> select,
      Options options) {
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
            options.filter().orElse(null),
            orderBy(options));
  }

  public static @Nullable OrderBy orderBy(Options options) {
    return options.topKeys().map(keys -> new OrderBy(keys, options.topRows())).orElse(null);
  }

  public static Query of(
      Schema schema,
      @Nullable DictionaryProvider dictionaries,
      Projection resolved,
      Options options) {
    Projection projection =
        withPlainGenerators(
            withComputedKeys(resolved),
            column -> Shape.of(schema.getFields().get(column), dictionaries));
    InputColumns inputs = new InputColumns(schema, dictionaries, projection);
    return new Query(
        projection,
        options,
        inputs,
        new OutputColumns(schema, inputs.shapes(), projection, options),
        RejectColumns.of(inputs.shapes()));
  }

  /// Keys are compared in the layout of computed columns.
  private static Projection withComputedKeys(Projection projection) {
    Top top = projection.top();
    List<Projection.Output> outputs = new ArrayList<>(projection.outputs());
    for (Top.Key key : top == null ? List.<Top.Key>of() : top.keys()) {
      Generation generation = projection.generation();
      int output =
          generation == null ? key.column() : generation.columns().get(key.column()).output();
      if (outputs.get(output).passedColumn() >= 0) {
        outputs.set(output, computed(outputs.get(output)));
      }
    }
    return projection.with(outputs);
  }

  private static Projection.Output computed(Projection.Output column) {
    return new Projection.Output(
        column.name(), new Expr.Coalesce(List.of(column.expr())), column.needed());
  }

  /// Another projection of some of the same columns.
  public Query with(Projection other, Options otherOptions) {
    return new Query(
        other,
        otherOptions,
        inputs,
        new OutputColumns(outputs.schema(), inputs.shapes(), other, otherOptions),
        rejects);
  }

  /// A generator's column passes through only if its rows can be cut out of it as they are.
  private static Projection withPlainGenerators(Projection projection, IntFunction<Shape> columns) {
    List<Projection.Output> outputs = new ArrayList<>(projection.outputs());
    for (int i = 0;
        projection.generation() != null && i < projection.generation().generators().size();
        i++) {
      Projection.Output output = outputs.get(i);
      if (output.passedColumn() >= 0 && isIndirect(columns.apply(output.passedColumn()), 2)) {
        outputs.set(i, computed(output));
      }
    }
    return projection.with(outputs);
  }

  private static boolean isIndirect(Shape shape, int levels) {
    return shape.isIndirect()
        || (levels > 0
            && shape.children().stream().anyMatch(child -> isIndirect(child, levels - 1)));
  }

  /// Lowers it to fused loops, which takes time: keep the result.
  public Plan lower(Target target) {
    return Planner.plan(projection, options.minGroup(), target);
  }

  /// Whether anything is left to do once the bare columns have passed through.
  public boolean hasWork() {
    return projection.filter() != null || !projection.computed().isEmpty();
  }
}
