package dev.arrayfuse.internal.parity.random;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.parity.random.Scope.Kind;
import dev.arrayfuse.internal.parity.random.Scope.Term;
import dev.arrayfuse.internal.parity.random.Values.Temper;
import dev.arrayfuse.internal.parity.trial.Edits;
import dev.arrayfuse.internal.parity.trial.Observation;
import dev.arrayfuse.internal.parity.trial.Observation.Ran;
import dev.arrayfuse.internal.parity.trial.Subject;
import dev.arrayfuse.internal.parity.trial.Trial;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/// Makes one projection with its data.
///
/// Expressions are drawn freely, and the reference tells which of them fail on the data. So those
/// that are kept for failing nowhere still hold overflows and divisions by zero, behind guards,
/// nulls and empty arrays, which is where a fused loop can go wrong.
public final class Generator {
  private static final int LONGEST_TEXT = 500;
  private static final int TRIES_TO_FAIL = 25;

  private final Dice dice;
  private final boolean failing;
  private final boolean hasGenerators;
  private final boolean hasTop;
  private final Scope.Setting setting;
  private final Table table;
  private final List<Term> terms = new ArrayList<>();
  private final Map<String, @Nullable Object> parameters = new LinkedHashMap<>();
  private final List<String> select = new ArrayList<>();

  private Options options;

  private Generator(Recipe recipe, int number, UnaryOperator<Table> cut) {
    failing = recipe.failing();
    hasGenerators = Recipe.hasGenerators(number);
    hasTop = Recipe.hasTop(number);
    dice = new Dice(recipe.seed(), 2L * number + (failing ? 1 : 0));
    // Without ANSI little can fail.
    boolean ansi = dice.percent(failing ? 93 : 55);
    List<Temper> tempers =
        !ansi
            ? List.of(Temper.SMALL, Temper.SPIKY, Temper.WILD, Temper.WILD)
            : failing
                ? List.of(Temper.POSITIVE, Temper.SMALL, Temper.SPIKY, Temper.SPIKY, Temper.WILD)
                : List.of(Temper.POSITIVE, Temper.SMALL, Temper.SMALL, Temper.SPIKY, Temper.WILD);
    table = cut.apply(new Tables(dice, tempers).table(recipe.isWide(number)));
    for (Table.Column column : table.columns()) {
      boolean isLong =
          column.values().stream()
              .anyMatch(
                  value -> value instanceof List<?> list && list.size() > Tables.LONGEST_SHORT_ROW);
      new Term(column.name(), column.type(), Kind.INPUT, isLong ? Scope.MAX_LOOPS : 0)
          .withFields()
          .forEach(terms::add);
    }
    setting =
        new Scope.Setting(
            dice,
            ansi,
            ansi ? 10 : 30,
            terms.stream().anyMatch(term -> term.loops() > 0),
            recipe.isWide(number));
    options =
        Options.defaults()
            .withAnsi(ansi)
            .withMinGroup(dice.number(2, 2, 2, 2, 0, 1, 3, 8))
            .withWorkers(dice.number(1, 1, 2, 3));
    if (setting.wide() && dice.percent(40)) {
      options = options.withTimeZone(ZoneId.of(dice.word("America/Los_Angeles", "+05:30")));
    }
  }

  public static Trial generate(Recipe recipe, int number, BufferAllocator allocator) {
    return generate(recipe, number, UnaryOperator.identity(), allocator);
  }

  /// The same, with the expressions chosen for what `cut` leaves of the data.
  public static Trial generate(
      Recipe recipe, int number, UnaryOperator<Table> cut, BufferAllocator allocator) {
    Generator generator = new Generator(recipe, number, cut);
    try (Subject reference = new Subject(Backend.REFERENCE, null)) {
      Function<VectorSchemaRoot, Trial> work =
          batch ->
              generator.generate(recipe.sizeOf(number), new Oracle(reference, batch, allocator));
      // On one deep thread, the many small parses and evaluations need none of their own.
      return Stacks.deep(() -> generator.table.read(allocator, work));
    }
  }

  private record Oracle(Subject reference, VectorSchemaRoot batch, BufferAllocator allocator) {
    /// A trial without a result is accepted, so that the check reports that fault.
    boolean accepts(Trial trial, Predicate<Ran> wanted) {
      try (Observation observed = reference.observe(trial, batch, allocator)) {
        return !(observed instanceof Ran ran) || wanted.test(ran);
      }
    }
  }

  private Trial generate(int size, Oracle oracle) {
    for (int left = dice.number(0, 0, 1, 2); left > 0; left--) {
      addParameter();
    }
    if (dice.percent(20)) {
      addFilter(oracle);
    }
    int generators = hasGenerators ? dice.number(1, 1, 2) : 0;
    while (select.size() < size) {
      addOutput(oracle, select.size() >= size - generators);
    }
    if (hasGenerators && options.filter().isEmpty() && dice.percent(40)) {
      Options filtered =
          options.withFilter(
              dice.word("%s IS NOT NULL", "hash(string(%s)) %% 3 = 0").formatted("o" + (size - 1)));
      options = oracle.accepts(trial(select, filtered), _ -> true) ? filtered : options;
    }
    if (hasTop) {
      addTop(oracle);
    }
    return trial(List.copyOf(select), options);
  }

  /// The keys are outputs or columns. Most have few values, so that rows tie.
  private void addTop(Oracle oracle) {
    List<String> keys = new ArrayList<>();
    for (int tries = dice.between(2, 5); tries > 0; tries--) {
      String name =
          dice.percent(70)
              ? "o" + dice.between(0, select.size() - 1)
              : dice.among(table.columns()).name();
      String key =
          dice.word("%s", "%s", "%s IS NULL", "hash(string(%s)) %% 5").formatted(name)
              + dice.word("", " DESC", " NULLS LAST", " DESC NULLS FIRST");
      try (Observation observed =
          oracle
              .reference()
              .observe(
                  trial(select, options.withTop(1, key)), oracle.batch(), oracle.allocator())) {
        // Not every type has an order.
        if (!(observed instanceof Observation.Refused)) {
          keys.add(key);
        }
      }
    }
    if (!keys.isEmpty()) {
      options =
          options.withTop(
              dice.number(0, 1, 3, 10, table.rows() / 2, table.rows() + 1),
              String.join(", ", keys));
    }
  }

  /// Its value is one that some column has.
  private void addParameter() {
    Table.Column like = dice.among(table.columns());
    Object value = like.values().get(dice.between(0, table.rows() - 1));
    if (!(value instanceof List<?> list) || list.size() <= Tables.LONGEST_SHORT_ROW) {
      String name = "p" + parameters.size();
      parameters.put(name, new Expr.Literal(value, like.type()));
      options = options.withParameter(name, like.type().sql());
      new Term(":" + name, like.type(), Kind.INPUT, 0).withFields().forEach(terms::add);
    }
  }

  /// Gives up if no condition keeps a fair share of the rows.
  private void addFilter(Oracle oracle) {
    for (int tries = 0; tries < 8; tries++) {
      Options filtered =
          options.withFilter(new Scope(setting, new ArrayList<>(terms), 2).any(Simple.BOOLEAN));
      Predicate<Ran> wanted =
          ran ->
              (failing || ran.raised() == null) && ran.result().getRowCount() * 3 >= table.rows();
      if (oracle.accepts(trial(List.of("1"), filtered), wanted)) {
        options = filtered;
        return;
      }
    }
  }

  private void addOutput(Oracle oracle, boolean isGenerator) {
    String name = "o" + select.size();
    for (int tries = 0; ; tries++) {
      List<Term> known = new ArrayList<>(terms);
      Scope scope = new Scope(setting, known, dice.number(1, 1, 2, 2, 3, 4));
      DataType type = outputType(scope);
      String text =
          dice.percent(75)
              ? scope.lambdaCall(type)
              : dice.percent(95) ? scope.compound(type) : scope.leaf(type);
      List<String> all = new ArrayList<>(select);
      all.add(isGenerator ? generator(text, type, name, scope) : text + " AS " + name);
      boolean picky = tries < (failing ? TRIES_TO_FAIL : 3);
      if (text.length() <= LONGEST_TEXT
          && oracle.accepts(
              trial(Edits.neededFor(all, name), options), ran -> isWanted(ran, picky))) {
        select.add(all.getLast());

        // A few of its parts are kept, for later outputs to share.
        known.subList(terms.size(), known.size()).stream()
            .filter(_ -> dice.percent(40))
            .toList()
            .forEach(terms::add);
        // Spark cannot plan a generator beside a lateral alias.
        if (!hasGenerators && dice.percent(25)) {
          terms.add(new Term(name, type, Kind.INPUT, Math.max(1, scope.loopsOf(text))));
        }
        return;
      }
    }
  }

  /// A generator over the expression, whose last column has that name.
  private String generator(String text, DataType type, String name, Scope scope) {
    String outer = dice.word("", "_outer");
    // The second of two must be short, or their product would fill the memory.
    boolean isSecond = select.stream().anyMatch(output -> output.endsWith(")"));
    if (type instanceof DataType.MapOf) {
      return dice.percent(50)
          ? "explode%s(%s) AS (%3$sk, %3$s)".formatted(outer, text, name)
          : "posexplode%s(%s) AS (%3$sp, %3$sk, %3$s)".formatted(outer, text, name);
    }
    if (!(type instanceof DataType.Array)) {
      return type == Simple.STRING && dice.percent(50)
          ? "json_tuple(to_json(named_struct('a', %s)), 'b', 'a') AS (%2$sb, %2$s)"
              .formatted(text, name)
          : "stack(2, %s, %s, %s) AS (%4$sa, %4$s)"
              .formatted(text, scope.leaf(Simple.INT), scope.leaf(type), name);
    }
    String array = isSecond ? "filter(" + text + ", (e, n) -> n < 3)" : text;
    return switch (dice.between(0, 2)) {
      case 0 -> "explode%s(%s) AS (%s)".formatted(outer, array, name);
      case 1 -> "posexplode%s(%s) AS (%3$sp, %3$s)".formatted(outer, array, name);
      default ->
          "inline%s(transform(%s, (e, n) -> IF(n %% 3 = 1, NULL, named_struct('n', n, 'e', e)))) AS (%3$sn, %3$s)"
              .formatted(outer, array, name);
    };
  }

  /// A result of nothing but nulls, or of nothing but errors, tests little.
  private boolean isWanted(Ran ran, boolean picky) {
    VectorSchemaRoot result = ran.result();
    boolean telling =
        IntStream.range(0, result.getRowCount())
            .anyMatch(row -> !result.getFieldVectors().getLast().isNull(row));
    return failing
        ? !picky || (ran.raised() != null && (telling || dice.percent(10)))
        : ran.raised() == null && (telling || !picky);
  }

  private DataType outputType(Scope scope) {
    if (setting.wide() && dice.percent(60)) {
      DataType wide = dice.percent(20) ? scope.mapType() : scope.wideType();
      return !RandomTypes.isArray(wide) && dice.percent(40) ? RandomTypes.arrayOf(wide) : wide;
    }
    DataType type = scope.type(RandomTypes.SCALARS);
    for (int levels = dice.number(0, 0, 0, 0, 1, 1, 1, 1, 1, 2); levels > 0; levels--) {
      type = RandomTypes.arrayOf(type);
    }
    return dice.percent(20) ? scope.arrayType() : dice.percent(10) ? Simple.BOOLEAN : type;
  }

  private Trial trial(List<String> outputs, Options chosen) {
    return new Trial(outputs, chosen, parameters, table);
  }
}
