package dev.arrayfuse.it.planning;

import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.hof.backend.Tally;
import dev.arrayfuse.internal.runtime.Projectors;
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.conformance.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;

/// Compares a back end with the reference: the rows that succeed, and the errors of the others.
final class Agreement {
  private Agreement() {}

  /// Small numbers, with nulls at every level. One row's `a` spans several tiles.
  static Table table(int rows) {
    Random random = new Random(rows);
    Supplier<Object> number =
        () -> random.nextInt(30) == 0 ? null : (Object) random.nextInt(-6, 13);
    Supplier<Object> real =
        () -> random.nextInt(30) == 0 ? null : (Object) (random.nextInt(-8, 9) * -0.25);
    Supplier<Object> list = () -> list(random, random.nextInt(7), number);
    List<List<Object>> values = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      Object a =
          row == 5 ? Stream.generate(() -> random.nextInt(1, 9)).limit(4200).toList() : list.get();
      values.add(
          Arrays.asList(
              number.get(),
              a,
              list.get(),
              list(random, random.nextInt(7), real),
              list(random, random.nextInt(4), list)));
    }
    return new Table(
        Ddl.schema("k INT, a ARRAY<INT>, b ARRAY<INT>, v ARRAY<DOUBLE>, aa ARRAY<ARRAY<INT>>"),
        values);
  }

  /// Returns what the CPU counted.
  static Tally assertOn(Table table, List<String> select, Options options) {
    return assertOn(Backend.CPU, table, select, options);
  }

  static Tally assertOn(Backend backend, Table table, List<String> select, Options options) {
    Answer actual = answer(table, select, options.withBackend(backend).withFallback(false));
    assertIterableEquals(
        answer(table, select, options.withBackend(Backend.REFERENCE)).rows(),
        actual.rows(),
        select::toString);
    return actual.tally();
  }

  private record Answer(List<Object> rows, Tally tally) {}

  private static Answer answer(Table table, List<String> select, Options options) {
    List<Object> answer = new ArrayList<>();
    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot batch = Batches.build(table, allocator);
        Projector projector = Projector.compile(batch.getSchema(), select, options);
        VectorSchemaRoot result =
            projector
                .withRejects(rejects -> answer.add(rejects.contentToTSVString()))
                .evaluate(batch, allocator)) {
      answer.addAll(Batches.rows(result));
      return new Answer(answer, Projectors.profile(projector).tally());
    }
  }

  private static Object list(Random random, int length, Supplier<Object> element) {
    return random.nextInt(15) == 0 ? null : Stream.generate(element).limit(length).toList();
  }
}
