package dev.arrayfuse;

import static java.lang.invoke.MethodType.methodType;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class UserFunctionTest extends Fixture {
  private static final List<List<Object>> ROWS =
      List.of(
          list(10, list(1, 0, 2)),
          list(20, null),
          list(30, list()),
          list(null, list(3, null, 4, 5)));

  private static UserFunction ofInt(String name, IntUnaryOperator body) {
    return UserFunction.of(name, List.of("INT"), "INT", IntUnaryOperator.class, body);
  }

  private static Options on(Backend backend, UserFunction function) {
    return CPU.withBackend(backend).withFunction(function);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      transform(a, x -> f(x))                                     | [0, 1, 2, 3, 4, 5]
      transform(a, x -> IF(x > 2, f(x), 0))                       | [3, 4, 5]
      filter(a, x -> x <> 0 AND F(x) > 1)                         | [1, 2, 3, 4, 5]
      transform(filter(a, x -> x % 2 = 1), x -> f(x))             | [1, 3, 5]
      transform(a, x -> f(id))                                    | [10]
      transform(a, x -> coalesce(x, f(7)))                        | [7]
      transform(a, x -> id + f(x))                                | [0, 1, 2]
      transform(a, x -> f(x) / id)                                | [0, 1, 2]
      transform(a, x -> try_divide(f(x), x))                      | [1, 2, 3, 4, 5]
      transform(a, x -> x IN (1, 3, f(x)))                        | [0, 2, 4, 5]
      exists(a, x -> f(x) IN (0, 4))                              | [0, 1, 3, 4]
      forall(a, x -> f(x) > 1)                                    | [1, 3, 4, 5]
      aggregate(a, 0, (s, x) -> s + f(x))                         | [0, 1, 2, 3]
      aggregate(a, 0, (s, x) -> f(id))                            | [10]
      aggregate(a, f(id), (s, x) -> s)                            | [10, 30]
      get(transform(a, x -> f(x + coalesce(id, 0))), 3)           | [3, 4, 5, 10, 11, 12]
      zip_with(transform(a, x -> f(x + id)), array(1, 2, 3, 4), (x, y) -> x) | [10, 11, 12]
      array_sort(array_compact(a), (x, y) -> f(9) * (x - y))      | [9]
      IF(id > 100, f(1), 0)                                       | []
      transform(transform(a, x -> 12 DIV x), y -> f(y))           | [2, 3, 4]
      transform(a, x -> IF(12 DIV x > 0, 0, f(x)))                | []
      """)
  void runsOnlyUnderItsGuards(String expression, String seen) {
    List<List<List<Object>>> answers = new ArrayList<>();
    for (Backend backend : List.of(Backend.REFERENCE, Backend.CPU)) {
      for (boolean deterministic : List.of(true, false)) {
        Set<Integer> arguments = Collections.synchronizedSet(new TreeSet<>());
        UserFunction f =
            ofInt(
                "f",
                x -> {
                  arguments.add(x);
                  return x;
                });
        try (Projector projector =
            Projector.compile(
                SCHEMA, List.of(expression), on(backend, f.withDeterministic(deterministic)))) {
          answers.add(evaluate(projector.withRejects(_ -> {}), ROWS));
        }
        assertEquals(seen, arguments.toString(), backend + " " + deterministic);
        assertEquals(answers.getFirst(), answers.getLast());
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      next()                                                              | 1
      next() - next()                                                     | 2
      transform(a, x -> next())                                           | 5
      transform(a, x -> transform(a, y -> next()))                        | 25
      transform(a, x -> next()) AS b, transform(b, y -> y - array_max(b)) | 5
      filter(transform(a, x -> next()), y -> y > 0)[1]                    | 5
      next() AS n, transform(a, x -> IF(x > 0, n, 0))                     | 1
      aggregate(a, 0, (s, x) -> next(), s -> next())                      | 6
      zip_with(a, a, (x, y) -> next())                                    | 5
      transform(array(1, 2), x -> next())                                 | 2
      """)
  void aNonDeterministicOneRunsOncePerElement(String select, int callsPerRow) {
    for (Backend backend : List.of(Backend.REFERENCE, Backend.CPU)) {
      AtomicInteger calls = new AtomicInteger();
      evaluate(
          List.of(select),
          on(backend, counter(calls::incrementAndGet)).withWorkers(2),
          generate(500, _ -> 5));
      assertEquals(500 * callsPerRow, calls.get(), backend.name());
    }
  }

  private static UserFunction counter(IntSupplier next) {
    return UserFunction.of("next", List.of(), "INT", IntSupplier.class, next)
        .withDeterministic(false);
  }

  @ParameterizedTest
  @EnumSource(names = {"REFERENCE", "CPU"})
  void replayReadsWhatItGave(Backend backend) {
    AtomicInteger calls = new AtomicInteger();
    Options options =
        on(backend, counter(() -> calls.incrementAndGet() == 8 ? 0 : 1)).withWorkers(1);
    ArrayFuseException error =
        assertFails(
            "DIVIDE_BY_ZERO",
            () ->
                evaluate(List.of("transform(a, x -> x DIV next())"), options, generate(4, _ -> 3)));
    assertEquals(OptionalLong.of(2), error.row());
    assertEquals(backend == Backend.CPU ? 12 : 8, calls.get());
  }

  @ParameterizedTest
  @CsvSource({"REFERENCE, true", "REFERENCE, false", "CPU, true", "CPU, false"})
  void whatItThrowsIsTheCause(Backend backend, boolean deterministic) {
    AssertionError thrown = new AssertionError("100% wrong");
    UserFunction f =
        ofInt(
            "f",
            x -> {
              if (x == 4) {
                throw thrown;
              }
              return x;
            });
    ArrayFuseException error =
        assertFails(
            "FAILED_EXECUTE_UDF",
            () ->
                evaluate(
                    List.of("size(a)", "transform(a, x -> f(x)) AS b"),
                    on(backend, f.withDeterministic(deterministic)).withAnsi(false),
                    ROWS));
    assertSame(thrown, error.getCause());
    assertEquals(OptionalLong.of(3), error.row());
    assertEquals(Optional.of("b"), error.output());
    assertTrue(
        error.getMessage().contains("`f` threw java.lang.AssertionError: 100% wrong"),
        error.getMessage());
  }

  @Test
  void oneThatThrowsOnlyOnceStillRaises() {
    IllegalStateException thrown = new IllegalStateException();
    AtomicInteger calls = new AtomicInteger();
    UserFunction f =
        ofInt(
            "f",
            x -> {
              if (calls.incrementAndGet() == 5) {
                throw thrown;
              }
              return x;
            });
    ArrayFuseException error =
        assertFails(
            "FAILED_EXECUTE_UDF",
            () -> evaluate(List.of("transform(a, x -> f(x)) AS b"), CPU.withFunction(f), ROWS));
    assertSame(thrown, error.getCause());
    assertEquals(OptionalLong.of(3), error.row());
  }

  @Test
  void mayTakeAndGiveNull() {
    UnaryOperator<Integer> swap = x -> x == null ? Integer.valueOf(0) : x == 0 ? null : x;
    UserFunction f =
        UserFunction.of("f", List.of("INT"), "INT", Function.class, swap).withCalledOnNull(true);
    for (UserFunction each : List.of(f, f.withDeterministic(false))) {
      assertEquals(
          List.of(
              list(list(1, null, 2)), list((Object) null), list(list()), list(list(3, 0, 4, 5))),
          evaluate(List.of("transform(a, x -> f(x))"), CPU.withFunction(each), ROWS));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      BOOLEAN                  | boolean                 | true                                | true
      TINYINT                  | byte                    | -3                                  | -3
      SMALLINT                 | short                   | -300                                | -300
      BIGINT                   | long                    | -5000000000                         | -5000000000
      FLOAT                    | float                   | 0.1F                                | 0.1
      DOUBLE                   | double                  | 0.1                                 | 0.1
      DECIMAL(5,2)             | java.math.BigDecimal    | 1.5                                 | 1.50
      DECIMAL(38,2)            | java.math.BigDecimal    | -123456789012345678901234.5         | -123456789012345678901234.50
      STRING                   | java.lang.String        | 'é'                                 | é
      DATE                     | java.time.LocalDate     | DATE '1969-02-28'                   | 1969-02-28
      TIMESTAMP                | java.time.Instant       | TIMESTAMP '1969-02-28 01:00:00.25'  | 1969-02-28T01:00:00.250Z
      TIMESTAMP_NTZ            | java.time.LocalDateTime | TIMESTAMP_NTZ '2024-02-29 01:00:00' | 2024-02-29T01:00
      INTERVAL YEAR TO MONTH   | java.time.Period        | INTERVAL 14 MONTHS                  | P1Y2M
      INTERVAL DAY TO SECOND   | java.time.Duration      | INTERVAL -90 MINUTES                | PT-1H-30M
      ARRAY<STRING>            | java.util.List          | array('a', NULL)                    | [a, null]
      STRUCT<x: INT, y: DATE>  | java.util.List          | struct(1 x, DATE '2024-01-02' y)    | [1, 2024-01-02]
      MAP<STRING, ARRAY<INT>>  | java.util.Map           | map('b', array(1), 'a', NULL)       | {b=[1], a=null}
      """)
  void everyTypeGoesInAndOut(String type, Class<?> javaClass, String value, String shown)
      throws ReflectiveOperationException {
    MethodHandle show =
        MethodHandles.lookup()
            .findStatic(String.class, "valueOf", methodType(String.class, Object.class));
    UserFunction same =
        UserFunction.of("same", List.of(type), type, MethodHandles.identity(javaClass));
    for (Backend backend : List.of(Backend.REFERENCE, Backend.CPU)) {
      Options options = on(backend, UserFunction.of("show", List.of(type), "STRING", show));
      for (UserFunction each : List.of(same, same.withDeterministic(false))) {
        assertEquals(
            List.of(list(shown)),
            evaluate(
                List.of("show(same(" + value + "))"),
                options.withFunction(each),
                ROWS.subList(0, 1)));
      }
    }
  }

  @Test
  void refusesWhatDoesNotFit() {
    MethodHandle ofLong = MethodHandles.identity(long.class);
    for (UserFunction bad :
        List.of(
            ofInt("abs", x -> x),
            ofInt("f", x -> x).withCalledOnNull(true),
            UserFunction.of("f", List.of("INT"), "BIGINT", ofLong),
            UserFunction.of("f", List.of("BIGINT"), "DATE", ofLong),
            UserFunction.of("f", List.of(), "BIGINT", ofLong))) {
      assertFails(
          "INVALID_USER_FUNCTION", () -> evaluate(List.of("id"), CPU.withFunction(bad), ROWS));
    }
    Options options = CPU.withFunction(ofInt("f", x -> x));
    assertFails(
        "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE", () -> evaluate(List.of("f(a)"), options, ROWS));
    assertFails("WRONG_NUM_ARGS.WITHOUT_SUGGESTION", () -> evaluate(List.of("f()"), options, ROWS));
    UserFunction lying =
        UserFunction.of("f", List.of("INT"), "DATE", MethodHandles.identity(Object.class));
    assertFails(
        "FAILED_EXECUTE_UDF", () -> evaluate(List.of("f(id)"), CPU.withFunction(lying), ROWS));
  }

  @Test
  void theReferenceStartsAThreadOnlyForADeepExpression() {
    List<Thread> threads = new ArrayList<>();
    IntUnaryOperator note =
        x -> {
          threads.add(Thread.currentThread());
          return x;
        };
    Options options =
        CPU.withBackend(Backend.REFERENCE)
            .withFunction(
                UserFunction.of("note", List.of("INT"), "INT", IntUnaryOperator.class, note)
                    .withDeterministic(false));
    evaluate(List.of("note(id) + id"), options, generate(1, _ -> 1));
    assertEquals(List.of(Thread.currentThread()), threads);
    evaluate(List.of("note(id)" + " - note(id)".repeat(9_999)), options, generate(1, _ -> 1));
    assertEquals(10_001, threads.size());
  }
}
