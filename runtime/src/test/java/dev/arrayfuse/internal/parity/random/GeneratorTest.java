package dev.arrayfuse.internal.parity.random;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import dev.arrayfuse.internal.parity.Trial;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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

  /// A function that joins the table without a [Rule] fails here.
  @Test
  void writesEveryFunctionWithTheTypeThatItMeans() {
    List<DataType.Field> columns =
        Ddl.schema("k INT, f FLOAT, p ARRAY<BOOLEAN>, a ARRAY<BIGINT>, m ARRAY<ARRAY<DOUBLE>>," + " g STRING, n MAP<STRING, DATE>, r ARRAY<STRUCT<f0: DECIMAL(10,2), f1: STRING>>");
    List<Scope.Term> terms =
        columns.stream()
            .map(column -> new Scope.Term(column.name(), column.type(), Scope.Kind.INPUT, 0)).flatMap(Scope.Term::withFields)
            .toList();
    StringBuilder text = new StringBuilder();
    for (int number = 0; number < 300; number++) {
      boolean ansi = number % 2 == 0;
      boolean wide = number % 5 != 0;
      Scope scope = new Scope(new Scope.Setting(new Dice(1, number), ansi, 30, false, wide), new ArrayList<>(wide ? terms : terms.subList(0, 5)), 2);
      List<DataType> types =
          (wide ? Stream.concat(Types.SCALARS.stream(), Stream.generate(scope::wideType).limit(7)) : Types.SCALARS.stream())
              .flatMap(type -> Stream.of(type, Types.arrayOf(type)))
              .toList();
      List<String> select = types.stream().map(scope::compound).toList();
      Projection resolved =
          new Resolver(ansi, ZoneOffset.UTC).resolve(columns, List.of(), select, null);
      for (int i = 0; i < select.size(); i++) {
        assertEquals(types.get(i), resolved.outputs().get(i).expr().type(), select.get(i));
      }
      text.append(String.join("\n", select).toLowerCase(Locale.ROOT));
    }
    List<String> missing =
        Functions.all().keySet().stream()
            .filter(
                name ->
                    !Pattern.compile("(?<!\\w)" + Pattern.quote(name) + "[ (]")
                        .matcher(text)
                        .find())
            .toList();
    assertEquals(List.of(), missing);
  }

  @Test
  void anUntidyListHoldsItsValuesAmongGarbage() {
    List<Object> rows =
        IntStream.range(0, 40)
            .mapToObj(i -> i % 2 == 0 ? (Object) List.of(i) : null)
            .collect(Collectors.toList());
    Table table =
        new Table(
            List.of(new Table.Column("a", Types.arrayOf(DataType.Simple.INT), rows)), 40, true);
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
    return Generator.generate(new Recipe(seed, 1000, 5, false, Recipe.ALL, false), number, allocator);
  }
}
