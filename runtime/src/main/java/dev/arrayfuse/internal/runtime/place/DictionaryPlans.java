package dev.arrayfuse.internal.runtime.place;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.hof.lower.value.ConstantInput;
import dev.arrayfuse.internal.hof.lower.value.Leaf;
import dev.arrayfuse.internal.runtime.compile.Query;
import dev.arrayfuse.internal.runtime.exec.MarkedRows;
import dev.arrayfuse.internal.runtime.exec.PhysicalPlan;
import dev.arrayfuse.internal.runtime.exec.RowRange;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Runs batches whose strings are indexes into dictionaries by plans that compute each function
/// once for each entry. Such a plan pays only where the entries are fewer than their uses.
final class DictionaryPlans implements AutoCloseable {
  /// One for each set of encoded strings, of which files may have ever more.
  private static final int MOST_PLANS = 8;

  /// The dictionary at a leaf, and how many values of the batch point into it.
  private record Use(Column entries, int values) {}

  private final Query query;
  private final PhysicalPlanner usual;
  private final int[] slots;
  private final Map<Set<Leaf>, HostPlan> plans = new HashMap<>();
  private final Map<Leaf, RecentDictionaries> dictionaries = new HashMap<>();
  private final Map<Expr, Dispatcher> ofEntries = new HashMap<>();

  /// @param slots those that the usual plan reads
  DictionaryPlans(Query query, PhysicalPlanner usual, int[] slots) {
    this.query = query;
    this.usual = usual;
    this.slots =
        Arrays.stream(slots).filter(slot -> slot < query.projection().columns().size()).toArray();
  }

  /// Null if the usual plan serves the range better.
  @Nullable MarkedRows run(RowRange range, BiFunction<PhysicalPlan, RowRange, MarkedRows> runner) {
    Map<Leaf, Use> uses = new HashMap<>();
    for (int slot : slots) {
      collect(range.input().columns().get(slot), new Leaf(slot, List.of()), uses);
    }
    Map<Leaf, KnownDictionary> known = new HashMap<>();
    try {
      HostPlan plan = uses.isEmpty() ? null : choose(uses, known);
      return plan == null
          ? null
          : runner.apply(
              plan.plan(),
              range.with(
                  plan.adapt(
                      range.input(),
                      entries ->
                          Objects.requireNonNull(known.get(entries.leaf()))
                              .table(entries.expr(), () -> ofEntries(entries)),
                      range.memory())));
    } finally {
      known.values().forEach(dictionary -> dictionary.lifetime().exit());
    }
  }

  private static void collect(Column column, Leaf leaf, Map<Leaf, Use> uses) {
    Column entries = column.dictionary();
    if (entries != null) {
      if (entries.shape().layout() == Layout.BYTES
          && entries.width() == Integer.BYTES
          && entries.count() > 0) {
        uses.put(leaf, new Use(entries, column.count()));
      }
    } else if (!column.shape().isIndirect()) {
      for (int i = 0; i < column.children().size(); i++) {
        collect(
            column.child(i),
            new Leaf(leaf.slot(), Stream.concat(leaf.path().stream(), Stream.of(i)).toList()),
            uses);
      }
    }
  }

  /// Enters the lifetime of each dictionary that it puts in `known`.
  private synchronized @Nullable HostPlan choose(
      Map<Leaf, Use> uses, Map<Leaf, KnownDictionary> known) {
    uses.forEach(
        (leaf, use) -> {
          KnownDictionary dictionary =
              dictionaries
                  .computeIfAbsent(leaf, _ -> new RecentDictionaries())
                  .find(use.entries(), use.values());
          if (dictionary != null) {
            dictionary.lifetime().enter();
            known.put(leaf, dictionary);
          }
        });
    Set<Leaf> encoded = Set.copyOf(known.keySet());
    if (!encoded.isEmpty() && plans.size() < MOST_PLANS) {
      plans.computeIfAbsent(encoded, _ -> new HostPlan(query, encoded, usual));
    }
    return plans.get(encoded);
  }

  private synchronized Dispatcher ofEntries(ConstantInput.Entries entries) {
    return ofEntries.computeIfAbsent(
        entries.expr(),
        expr -> {
          DataType type = query.projection().columns().get(entries.leaf().slot()).type();
          for (int step : entries.leaf().path()) {
            type =
                Types.children(type instanceof DataType.MapOf map ? Types.entries(map) : type)
                    .get(step);
          }
          List<DataType.Field> columns = List.of(new DataType.Field("entry", type));
          Projection projection =
              new Projection(
                  columns, List.of(), List.of(new Projection.Output("value", expr)), null);
          return new Dispatcher(
              Query.of(
                  ArrowTypes.schema(columns),
                  null,
                  projection,
                  Options.defaults().withBackend(Backend.CPU).withWorkers(1)),
              null);
        });
  }

  @Override
  public synchronized void close() {
    plans.values().forEach(HostPlan::close);
    dictionaries.values().forEach(RecentDictionaries::close);
    ofEntries.values().forEach(dispatcher -> dispatcher.lifetime().close());
  }
}
