package dev.arrayfuse.internal.cli;

import dev.arrayfuse.Lookup;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.table.Definition;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.plan.Plan;
import dev.arrayfuse.internal.hof.plan.Planner;
import dev.arrayfuse.internal.runtime.bind.HeldLookup;
import dev.arrayfuse.internal.runtime.place.Devices;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;

/// The function table as a list for users. Where a function runs is found by planning calls of it,
/// so the list cannot claim more than the planner does.
final class Catalog {
  static final String LEGEND =
      """
      Every function runs on the CPU, a column at a time. One that is marked CPU+GPU
      becomes SIMD and device kernels, for some or all of the types that it takes.
      For an expression, `arrayfuse explain` says where it runs and why.
      """;

  private static final List<DataType.Field> COLUMNS =
      Ddl.schema(
          "i INT, d DOUBLE, p BOOLEAN, a ARRAY<INT>, v ARRAY<FLOAT>, aa ARRAY<ARRAY<INT>>, m MAP<INT, INT>, day DATE, t TIMESTAMP, s STRING");

  private static final Pattern NAMES_A_FIELD = Pattern.compile("\\('?(field|name)");

  /// @param synonyms the names that `usage` does not show
  record Entry(String name, String usage, List<String> synonyms, boolean runsOnDevice) {
    String place() {
      return runsOnDevice ? "CPU+GPU" : "CPU";
    }
  }

  private final Device device = Devices.model();
  private final Resolver resolver;

  private Catalog(Lookup table) {
    resolver =
        new Resolver(true, ZoneOffset.UTC)
            .withLookups(HeldLookup.tables(Options.defaults().withLookup("table", table)));
  }

  /// By name, the operators first.
  static List<Entry> entries() {
    try (BufferAllocator allocator = new RootAllocator();
        IntVector none = new IntVector("none", allocator);
        Lookup table = Lookup.of(none, none, allocator)) {
      return entries(new Catalog(table));
    }
  }

  private static List<Entry> entries(Catalog catalog) {
    IdentityHashMap<Definition, List<String>> names = new IdentityHashMap<>();
    Functions.all()
        .forEach(
            (name, definition) ->
                names.computeIfAbsent(definition, _ -> new ArrayList<>()).add(name));

    return Stacks.deep(
        () ->
            names.entrySet().stream()
                .map(entry -> catalog.entry(entry.getKey(), entry.getValue()))
                .sorted(
                    Comparator.comparing(
                            (Entry entry) -> Character.isLetter(entry.name().charAt(0)))
                        .thenComparing(Entry::name))
                .toList());
  }

  private Entry entry(Definition definition, List<String> names) {
    String usage = definition.usage().toLowerCase(Locale.ROOT);
    List<String> synonyms =
        names.stream()
            .filter(
                name ->
                    !Pattern.compile("(^| )" + Pattern.quote(name) + "(\\(| |x$)")
                        .matcher(usage)
                        .find())
            .toList();
    String name =
        names.stream()
            .filter(other -> !synonyms.contains(other))
            .findFirst()
            .orElse(names.getFirst());
    boolean runsOnDevice =
        definition instanceof Definition.Rewritten
            || arguments(definition)
                .anyMatch(arguments -> runsOnDevice("`" + name + "`(" + arguments + ")"));
    return new Entry(name, definition.usage(), synonyms, runsOnDevice);
  }

  /// Lists of arguments, of which the function takes a few.
  private static Stream<String> arguments(Definition definition) {
    if (definition instanceof Definition.OverElements function) {
      return Stream.of(
          switch (function.iteration()) {
            case TRANSFORM, FILTER, EXISTS, FORALL -> "a, x -> x > i";
            case AGGREGATE -> "a, 0, (x, y) -> x + y";
            case SORT -> "a, (x, y) -> x - y";
            case ZIP_WITH -> "a, a, (x, y) -> x + y";
            case MAP_FILTER, TRANSFORM_KEYS, TRANSFORM_VALUES -> "m, (x, y) -> x > y";
            case MAP_ZIP_WITH -> "m, m, (x, y, z) -> y + z";
          });
    }
    if (definition.usage().contains("seed]")) {
      return Stream.of("1", "1, 2", "a");
    }
    if (definition.usage().contains("('table'")) {
      return Stream.of("'table', i");
    }
    if (definition.maximum() == 0) {
      return Stream.of("");
    }
    if (definition instanceof Definition.Scalar scalar && scalar.intrinsic() == null) {
      return Stream.empty();
    }
    if (NAMES_A_FIELD.matcher(definition.usage()).find()) {
      return Stream.of("'YEAR', day");
    }
    int others = Math.max(definition.minimum(), definition.maximum() > 4 ? 2 : 1) - 1;
    return COLUMNS.stream()
        .map(DataType.Field::name)
        .flatMap(
            first ->
                Stream.of(first, first.equals("s") ? "'a%'" : "1")
                    .map(
                        other ->
                            first + String.join("", Collections.nCopies(others, ", " + other))))
        .distinct();
  }

  private boolean runsOnDevice(String call) {
    Projection projection;
    try {
      projection = resolver.resolve(COLUMNS, List.of(), List.of(call), null);
    } catch (SqlException takesOtherArguments) {
      return false;
    }
    Expr expr = projection.outputs().getFirst().expr();
    if (expr instanceof Expr.Column
        || (expr instanceof Expr.Call outer && outer.overload().intrinsic() == null)) {
      return false;
    }
    Plan plan = Planner.plan(projection, 2);
    return !plan.lowered().isEmpty() && plan.lacking(device).isEmpty();
  }
}
