package dev.arrayfuse.internal.parity.random;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.table.Definition;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import dev.arrayfuse.internal.parity.trial.Trial;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.complex.ListVector;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class GeneratorTest {
  private static final Pattern CALLED = Pattern.compile("\\w+(?=[ (])|[-+*/%&|^~<>=!]+");

  private final BufferAllocator allocator = new RootAllocator();

  @AfterEach
  void closeAllocator() {
    allocator.close();
  }

  @Test
  void aSeedAndANumberDecideTheProjectionAndItsData() {
    Trial first = generate(7, 2);
    Trial again = generate(7, 2);
    assertEquals(first.select(), again.select());
    assertEquals(first.data(), again.data());
    assertNotEquals(first.select(), generate(8, 2).select());
    assertNotEquals(first.select(), generate(7, 3).select());
  }

  /// A function fails here if its signature is untrue, or says too little and no [Rule] writes it.
  @Test
  void writesEveryFunctionWithTheTypeThatItMeans() {
    List<DataType.Field> columns =
        Ddl.schema(
            "k INT, f FLOAT, p ARRAY<BOOLEAN>, a ARRAY<BIGINT>, m ARRAY<ARRAY<DOUBLE>>,"
                + " g STRING, n MAP<STRING, DATE>, r ARRAY<STRUCT<f0: DECIMAL(10,2), f1: STRING>>");
    List<Scope.Term> terms =
        columns.stream()
            .map(column -> new Scope.Term(column.name(), column.type(), Scope.Kind.INPUT, 0))
            .flatMap(Scope.Term::withFields)
            .toList();
    Set<String> unwritten = new HashSet<>(Functions.names());
    // Generators are outputs by themselves, and no rule's.
    unwritten.removeIf(
        name ->
            name.startsWith("lookup")
                || Functions.get(name).body() instanceof Definition.Generator);
    // A rare spelling may take more rounds than the usual hundred.
    for (int number = 0; number < (unwritten.isEmpty() ? 100 : 1000); number++) {
      boolean ansi = number % 2 == 0;
      boolean wide = number % 5 != 0;
      Scope.Setting setting = new Scope.Setting(new Dice(1, number), ansi, 30, false, wide);
      List<DataType> choices = choices(setting);
      List<DataType> types = new ArrayList<>();
      List<String> select = new ArrayList<>();
      for (Rule rule : wide ? Rule.WIDE : Rule.ALL) {
        Scope scope =
            new Scope(
                setting,
                new ArrayList<>(wide ? terms : terms.subList(0, 5)),
                number % 8 == 0 ? 1 : 0);
        types.add(scope.dice().among(choices.stream().filter(rule.gives()).toList()));
        select.add(rule.writer().apply(scope, types.getLast()));
      }
      Projection resolved =
          new Resolver(ansi, ZoneOffset.UTC).resolve(columns, List.of(), select, null);
      for (int i = 0; i < select.size(); i++) {
        assertEquals(types.get(i), resolved.outputs().get(i).expr().type(), select.get(i));
        CALLED
            .matcher(select.get(i).toLowerCase(Locale.ROOT))
            .results()
            .forEach(name -> unwritten.remove(name.group()));
      }
    }
    assertEquals(Set.of(), unwritten);
  }

  private static List<DataType> choices(Scope.Setting setting) {
    List<DataType> types =
        new ArrayList<>(setting.wide() ? RandomTypes.ALL_SCALARS : RandomTypes.SCALARS);
    if (setting.wide()) {
      types.add(new DataType.MapOf(DataType.Simple.STRING, DataType.Simple.STRING));
      for (int i = 0; i < 4; i++) {
        types.addAll(
            List.of(
                RandomTypes.drawStruct(setting.dice(), 2), RandomTypes.drawMap(setting.dice(), 2)));
      }
    }
    return types.stream().flatMap(type -> Stream.of(type, RandomTypes.arrayOf(type))).toList();
  }

  @Test
  void anUntidyListHoldsItsValuesAmongGarbage() {
    List<Object> rows =
        IntStream.range(0, 40)
            .mapToObj(i -> i % 2 == 0 ? (Object) List.of(i) : null)
            .collect(Collectors.toList());
    Table table =
        new Table(
            List.of(new Table.Column("a", RandomTypes.arrayOf(DataType.Simple.INT), rows)),
            40,
            true);
    table.read(
        allocator,
        batch -> {
          ListVector lists = (ListVector) batch.getVector(0);
          assertEquals(rows, IntStream.range(0, 40).mapToObj(lists::getObject).toList());
          assertTrue(lists.getElementStartIndex(0) > 0);
          assertTrue(lists.getElementEndIndex(39) - lists.getElementStartIndex(0) > 20);
          return rows;
        });
  }

  private Trial generate(long seed, int number) {
    return Generator.generate(
        new Recipe(seed, 1000, 5, false, Recipe.ALL, false), number, allocator);
  }
}
