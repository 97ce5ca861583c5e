package dev.arrayfuse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Step;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.Layout;
import dev.arrayfuse.internal.hof.lower.value.Leaf;
import dev.arrayfuse.internal.hof.lower.value.Target;
import dev.arrayfuse.internal.hof.plan.Part;
import dev.arrayfuse.internal.hof.plan.Plan;
import dev.arrayfuse.internal.hof.plan.Planner;
import dev.arrayfuse.internal.runtime.Projectors;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// A function of dictionary-encoded strings runs once for each entry.
class DictionariesTest extends Fixture {
  private static final DictionaryEncoding ENCODING =
      new DictionaryEncoding(1, false, new ArrowType.Int(16, true));
  private static final Schema ENCODED =
      new Schema(
          List.of(
              new Field(
                  "a",
                  FieldType.nullable(ArrowType.List.INSTANCE),
                  List.of(
                      new Field(
                          "element",
                          new FieldType(true, ENCODING.getIndexType(), ENCODING),
                          null)))));
  private static final List<String> SELECT =
      List.of(
          "transform(a, t -> lower(trim(t)))",
          "filter(a, t -> t IN (' 1/B', 'x'))",
          "transform(a, t -> split(t, '/')[0])",
          "transform(a, (t, i) -> t || i)",
          "transform(a, t -> IF(t = 'x', 0, int(split_part(t, '/', 1))))",
          "array_distinct(transform(a, t -> upper(t)))",
          "get(a, 1)");

  @Test
  void givesTheReferencesAnswersAsTheDictionaryChanges() {
    List<List<Object>> rows =
        Collections.nCopies(
            40, list(list((short) 0, null, (short) 1, (short) 2, (short) 4, (short) 0)));
    try (VarCharVector entries = new VarCharVector("entries", allocator);
        VectorSchemaRoot batch = batch(ENCODED, rows)) {
      DictionaryProvider dictionaries =
          new DictionaryProvider.MapDictionaryProvider(new Dictionary(entries, ENCODING));
      // The entry that no row uses would fail the cast.
      fill(entries, " 1/B", "x", null, "unused", "22/é ");
      try (Projector fused = Projector.compile(ENCODED, dictionaries, SELECT, CPU);
          Projector reference =
              Projector.compile(
                  ENCODED, dictionaries, SELECT, CPU.withBackend(Backend.REFERENCE))) {
        assertEquals(run(reference, batch), run(fused, batch));
        fill(entries, " 7/C", "x", null, "unused", "33/é ");
        assertEquals(run(reference, batch), run(fused, batch));
        assertTrue(
            run(fused, batch).startsWith("[[[\"7/c\",null,\"x\",null,\"33/é\",\"7/c\"]"),
            run(fused, batch));
        fill(entries, " 7/C", "y", null, "unused", "33/é ");
        assertEquals(
            0, assertFails("CAST_INVALID_INPUT", () -> run(fused, batch)).row().orElseThrow());
      }
    }
  }

  /// Up to 32 entries, a test's answers fit one word.
  @ParameterizedTest
  @ValueSource(ints = {1, 31, 32, 33, 200})
  void aTestOfEachEntryHoldsForAnyNumberOfThem(int count) {
    List<List<Object>> rows =
        IntStream.range(0, 300)
            .mapToObj(
                row ->
                    list(
                        list(
                            (short) (row % count), (short) (row * 7 % count), (short) (count - 1))))
            .toList();
    List<String> select =
        List.of(
            "transform(a, t -> t LIKE '%%1' OR t = 'e%d')".formatted(count - 1),
            "transform(a, t -> t < 'e2')",
            "transform(a, t -> nullif(t, 'e3') IS NULL)");
    try (VarCharVector entries = new VarCharVector("entries", allocator);
        VectorSchemaRoot batch = batch(ENCODED, rows)) {
      DictionaryProvider dictionaries =
          new DictionaryProvider.MapDictionaryProvider(new Dictionary(entries, ENCODING));
      fill(entries, IntStream.range(0, count).mapToObj(i -> "e" + i).toArray(String[]::new));
      try (Projector fused = Projector.compile(ENCODED, dictionaries, select, CPU);
          Projector reference =
              Projector.compile(
                  ENCODED, dictionaries, select, CPU.withBackend(Backend.REFERENCE))) {
        assertEquals(run(reference, batch), run(fused, batch));
      }
    }
  }

  @Test
  void thePlanForADictionaryCallsNoRoutineForAnElement() {
    Projection projection =
        Projectors.resolve(schema("a ARRAY<STRING>"), null, SELECT.subList(0, 3), CPU);
    Plan plan = Planner.plan(projection, 2, new Target(false, Set.of(new Leaf(0, List.of(0)))));
    Part part = plan.part(plan.lowered());
    assertTrue(
        part.program().call().withInner().stream()
            .flatMap(loop -> loop.steps().stream())
            .noneMatch(
                step ->
                    step instanceof Step.Compute(Value value)
                        && value.node() instanceof Node.Invoke));
    assertTrue(
        part.layouts().stream()
            .allMatch(layout -> ((Layout.Lists) layout).elements() instanceof Layout.Codes));
  }

  private String run(Projector projector, VectorSchemaRoot batch) {
    try (VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
      return rows(result).toString();
    }
  }

  private static void fill(VarCharVector vector, String... values) {
    vector.reset();
    for (int i = 0; i < values.length; i++) {
      if (values[i] != null) {
        vector.setSafe(i, values[i].getBytes(UTF_8));
      }
    }
    vector.setValueCount(values.length);
  }
}
