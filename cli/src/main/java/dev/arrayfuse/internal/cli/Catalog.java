package dev.arrayfuse.internal.cli;

import dev.arrayfuse.Lookup;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.collection.LookupFunctions;
import dev.arrayfuse.internal.expr.function.table.Definition;
import dev.arrayfuse.internal.expr.function.table.Operand;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.lower.value.Target;
import dev.arrayfuse.internal.hof.plan.Plan;
import dev.arrayfuse.internal.hof.plan.Planner;
import dev.arrayfuse.internal.runtime.bind.HeldLookup;
import dev.arrayfuse.internal.runtime.place.Devices;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
          "i INT, d DOUBLE, p BOOLEAN, a ARRAY<INT>, v ARRAY<FLOAT>, aa ARRAY<ARRAY<INT>>, r ARRAY<STRUCT<x: INT>>, m MAP<INT, INT>, day DATE, t TIMESTAMP, s STRING");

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
            .withLookups(
                HeldLookup.tables(
                    Options.defaults().withLookup(LookupFunctions.SAMPLE_TABLE, table)));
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
    return Stacks.deep(
        () ->
            Functions.all().stream()
                .map(catalog::entry)
                .sorted(
                    Comparator.comparing(
                            (Entry entry) -> Character.isLetter(entry.name().charAt(0)))
                        .thenComparing(Entry::name))
                .toList());
  }

  private Entry entry(Definition function) {
    List<String> names = function.names();
    Signature signature = function.signature();
    int most = Math.max(signature.minimum(), signature.operands().size());
    boolean runsOnDevice =
        function.body() instanceof Definition.Form
            || IntStream.rangeClosed(signature.minimum(), most)
                .boxed()
                .flatMap(
                    count ->
                        COLUMNS.stream().flatMap(column -> arguments(signature, count, column)))
                .distinct()
                .anyMatch(
                    arguments ->
                        runsOnDevice("`" + names.getFirst() + "`(" + arguments + ")", most > 0));
    return new Entry(
        names.getFirst(), function.usage(), names.subList(1, names.size()), runsOnDevice);
  }

  /// With one column throughout, and with another after the first, since `x <=> x` is a constant.
  private static Stream<String> arguments(Signature signature, int count, DataType.Field favoured) {
    return Stream.of(favoured, COLUMNS.getFirst())
        .map(
            later ->
                IntStream.range(0, count)
                    .mapToObj(
                        i -> argument(signature.operand(i), i == 0, i == 0 ? favoured : later))
                    .collect(Collectors.joining(", ")));
  }

  /// A sample, or the favoured column if the parameter may take that, or else another column.
  private static String argument(Operand operand, boolean isFirst, DataType.Field favoured) {
    if (!operand.samples().isEmpty()) {
      boolean isCast =
          isFirst && !operand.isConstant() && !operand.takes().accepts(favoured.type());
      return isCast ? favoured.name() : operand.samples().getFirst();
    }
    return Stream.concat(Stream.of(favoured), COLUMNS.stream())
        .filter(column -> operand.takes().accepts(column.type()))
        .findFirst()
        .orElse(favoured)
        .name();
  }

  /// A constant says nothing about a function that takes arguments.
  private boolean runsOnDevice(String call, boolean takesArguments) {
    Projection projection;
    try {
      projection = resolver.resolve(COLUMNS, List.of(), List.of(call), null);
    } catch (SqlException takesOtherArguments) {
      return false;
    }
    Expr expr = projection.outputs().getFirst().expr();
    if (projection.generation() != null && expr instanceof Expr.Column) {
      return true;
    }
    if (expr instanceof Expr.Column
        || (expr instanceof Expr.Literal && takesArguments)
        || (expr instanceof Expr.Call outer && outer.overload().intrinsic() == null)) {
      return false;
    }
    Plan plan = Planner.plan(projection, 2, Target.DEVICE);
    return !plan.lowered().isEmpty() && plan.lacking(device).isEmpty();
  }
}
