package dev.arrayfuse;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeoutException;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class StreamTest extends Fixture {
  private static final List<String> MIXED = ProjectorTest.MIXED;
  private static final List<List<Object>> ROWS =
      generate(3_000, row -> row % 1_000 == 7 ? 60_000 : row % 97 - 1);

  static void drain(ArrowReader results, List<List<Object>> into) throws IOException {
    while (results.loadNextBatch()) {
      assertTrue(results.getVectorSchemaRoot().getRowCount() > 0);
      into.addAll(rows(results.getVectorSchemaRoot()));
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 3000", "1, 1", "2, 7", "2, 1000", "5, 3000"})
  void givesTheRowsOfEvaluateInOrder(int workers, int batchRows) throws IOException {
    Options options =
        CPU.withWorkers(workers).withFilter("id % 5 != 1 AND id NOT BETWEEN 100 AND 900");
    ListReader source = new ListReader(this, ROWS, batchRows);
    List<List<Object>> actual = new ArrayList<>();
    try (Projector projector = Projector.compile(SCHEMA, MIXED, options);
        ArrowReader results = projector.stream(source, allocator)) {
      assertEquals(projector.outputSchema(), results.getVectorSchemaRoot().getSchema());
      drain(results, actual);
      assertFalse(results.loadNextBatch());
      assertEquals(evaluate(projector, ROWS), actual);
    }
    assertTrue(source.closed);
  }

  @Test
  void cutsMorselsByElementsAndNotByRows() throws IOException {
    List<List<Object>> rows = generate(2_004, row -> row < 4 ? 200_000 : 1);
    List<Integer> sizes = new ArrayList<>();
    try (Projector projector = Projector.compile(SCHEMA, List.of("transform(a, x -> x + 1)"), CPU);
        ArrowReader results =
            projector.stream(new ListReader(this, rows, rows.size()), allocator)) {
      while (results.loadNextBatch()) {
        sizes.add(results.getVectorSchemaRoot().getRowCount());
      }
    }
    assertEquals(List.of(1, 1, 1, 1, 2_000), sizes);
  }

  @ParameterizedTest
  @CsvSource({"CPU, 1, 1234", "CPU, 3, 1234", "CPU, 3, 1000", "CPU, 2, 0", "REFERENCE, 2, 1234"})
  void deliversTheRowsBeforeAFailureAndThenRaises(Backend backend, int workers, int bad)
      throws IOException {
    List<String> select = List.of("id", "1 DIV (id - " + bad + ")", "transform(a, x -> x + 1)");
    List<List<Object>> actual = new ArrayList<>();
    try (Projector projector =
            Projector.compile(SCHEMA, select, CPU.withBackend(backend).withWorkers(workers));
        ArrowReader results = projector.stream(new ListReader(this, ROWS, 500), allocator)) {
      ArrayFuseException error = assertFails("DIVIDE_BY_ZERO", () -> drain(results, actual));
      assertEquals(OptionalLong.of(bad), error.row());
      assertEquals(evaluate(projector, ROWS.subList(0, bad)), actual);
      assertSame(error, assertThrows(ArrayFuseException.class, results::loadNextBatch));
    }
  }

  @Test
  void rejectsComeInOrderWithTheirRowInTheStream() throws IOException {
    List<Object> rejected = new ArrayList<>();
    List<List<Object>> actual = new ArrayList<>();
    try (Projector projector =
            Projector.compile(SCHEMA, List.of("1 DIV (id % 1000 - 7)"), CPU.withWorkers(3));
        ArrowReader results =
            projector
                .withRejects(batch -> rows(batch).forEach(row -> rejected.add(row.subList(0, 3))))
                .stream(new ListReader(this, ROWS, 300), allocator)) {
      drain(results, actual);
    }
    assertEquals(ROWS.size() - 3, actual.size());
    assertEquals(
        List.of(7, 1007, 2007).stream()
            .map(id -> list(id, ROWS.get(id).get(1), (long) id))
            .toList(),
        rejected);
  }

  @Test
  void aReadersFailureComesAfterTheRowsThatItGave() throws IOException {
    IOException cause = new IOException("disk");
    ListReader source =
        new ListReader(this, ROWS, 100) {
          @Override
          public boolean loadNextBatch() throws IOException {
            if (served == 500) {
              throw cause;
            }
            return super.loadNextBatch();
          }
        };
    List<List<Object>> actual = new ArrayList<>();
    try (Projector projector = Projector.compile(SCHEMA, MIXED, CPU.withWorkers(4));
        ArrowReader results = projector.stream(source, allocator)) {
      assertSame(cause, assertThrows(IOException.class, () -> drain(results, actual)));
    }
    assertEquals(500, actual.size());
  }

  /// Short lists make batches that are copied, and long ones batches that are only lent.
  @ParameterizedTest
  @ValueSource(ints = {1, 110_000})
  void aReaderMayOverwriteItsVectorsInPlace(int length) throws IOException {
    List<List<Object>> rows =
        IntStream.range(0, 30).mapToObj(id -> list(id, Collections.nCopies(length, id))).toList();
    ListReader source =
        new ListReader(this, rows, 10) {
          @Override
          void fill(VectorSchemaRoot root, List<List<Object>> next) throws IOException {
            if (served == 0) {
              super.fill(root, next);
            }
            IntVector elements = (IntVector) ((ListVector) root.getVector(1)).getDataVector();
            for (int i = 0; i < next.size() * length; i++) {
              ((IntVector) root.getVector(0)).set(i / length, served + i / length);
              elements.set(i, served + i / length);
            }
          }
        };
    List<VectorSchemaRoot> kept = new ArrayList<>();
    try (BufferAllocator small = allocator.newChildAllocator("small", 0, 1 << 20);
        Projector projector =
            Projector.compile(SCHEMA, List.of("id", "array_max(a)"), CPU.withWorkers(3));
        ArrowReader results = projector.stream(source, small)) {
      while (results.loadNextBatch()) {
        kept.add(results.getVectorSchemaRoot().slice(0));
      }
      List<List<Object>> actual = kept.stream().flatMap(batch -> rows(batch).stream()).toList();
      kept.forEach(VectorSchemaRoot::close);
      assertEquals(IntStream.range(0, 30).mapToObj(id -> list(id, id)).toList(), actual);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void aSlowConsumerStopsTheReaderAndClosingFreesEverything(int workers) throws IOException {
    ListReader source = new ListReader(this, generate(10_000, _ -> 20), 10);
    try (source;
        Projector projector = Projector.compile(SCHEMA, MIXED, CPU.withWorkers(workers))) {
      ArrowReader results = projector.stream(source, allocator);
      assertTrue(results.loadNextBatch());
      assertTrue(source.served <= (workers == 1 ? 10 : 200), "read " + source.served);
      results.close(false);
      assertFalse(source.closed);
      assertThrows(IllegalStateException.class, results::loadNextBatch);
    }
    assertEquals(0, allocator.getAllocatedMemory());
  }

  @Test
  void memoryDoesNotGrowWithTheInput() throws IOException {
    List<List<Object>> rows = Collections.nCopies(60_000, generate(1, _ -> 50).getFirst());
    long count = 0;
    try (BufferAllocator small = allocator.newChildAllocator("small", 0, 4 << 20);
        Projector projector = Projector.compile(SCHEMA, MIXED, CPU.withWorkers(2));
        ArrowReader results = projector.stream(new ListReader(this, rows, 300), small)) {
      while (results.loadNextBatch()) {
        count += results.getVectorSchemaRoot().getRowCount();
      }
    }
    assertEquals(rows.size(), count);
  }

  @Test
  void runningOutOfMemoryAnywhereLeaksNothing() throws IOException {
    List<List<Object>> rows = generate(600, row -> row % 200);
    try (Projector projector = Projector.compile(SCHEMA, MIXED, CPU.withWorkers(2))) {
      for (long limit = 0; ; limit += 30_000) {
        List<List<Object>> actual = new ArrayList<>();
        try (BufferAllocator small = allocator.newChildAllocator("small", 0, limit);
            ArrowReader results = projector.stream(new ListReader(this, rows, 100), small)) {
          drain(results, actual);
          assertEquals(evaluate(projector, rows), actual);
          assertTrue(limit > 0);
          return;
        } catch (ArrayFuseException e) {
          assertEquals("OUT_OF_MEMORY", e.condition());
          assertEquals(0, e.getSuppressed().length, "the allocator reported a leak");
        }
      }
    }
  }

  @Test
  void anotherThreadMayCancelALoad() throws Exception {
    CountDownLatch reading = new CountDownLatch(3);
    ListReader endless =
        new ListReader(this, ROWS, 5) {
          @Override
          public boolean loadNextBatch() throws IOException {
            reading.countDown();
            served = 0;
            return super.loadNextBatch();
          }
        };
    try (Projector projector = Projector.compile(SCHEMA, MIXED, CPU.withFilter("id < 0"))) {
      ArrowReader results = projector.stream(endless, allocator);
      CompletableFuture<ArrayFuseException> load =
          CompletableFuture.supplyAsync(
              () -> assertFails("CANCELLED", results::loadNextBatch),
              task -> new Thread(task).start());
      reading.await();
      results.close();
      assertEquals("CANCELLED", load.get().condition());
    }
  }

  @Test
  void anInterruptEndsAStreamButNotItsProjector() throws IOException {
    try (Projector projector = Projector.compile(SCHEMA, MIXED, CPU.withWorkers(2));
        ArrowReader results = projector.stream(new ListReader(this, ROWS, 100), allocator)) {
      assertTrue(results.loadNextBatch());
      Thread.currentThread().interrupt();
      assertFails("INTERRUPTED", results::loadNextBatch);
      assertTrue(Thread.interrupted());
      assertEquals(3, evaluate(projector, ROWS.subList(0, 3)).size());
    }
  }

  @Test
  void aStreamOutlivesItsProjector() throws IOException {
    ArrowReader results;
    try (Projector projector = Projector.compile(SCHEMA, MIXED, CPU)) {
      results = projector.stream(new ListReader(this, ROWS, 1_000), allocator);
    }
    List<List<Object>> actual = new ArrayList<>();
    try (results) {
      drain(results, actual);
    }
    assertEquals(ROWS.size(), actual.size());
  }

  /// Scala and Kotlin let a lambda throw any exception.
  @SuppressWarnings("unchecked")
  private static <T extends Throwable> void throwUnchecked(Throwable thrown) throws T {
    throw (T) thrown;
  }

  @Test
  void aCheckedExceptionFromAReaderComesAfterItsRows() throws IOException {
    Exception failure = new TimeoutException("slow");
    ListReader input =
        new ListReader(this, generate(9, _ -> 1), 3) {
          @Override
          public boolean loadNextBatch() throws IOException {
            if (served == 6) {
              throwUnchecked(failure);
            }
            return super.loadNextBatch();
          }
        };
    try (Projector projector = Projector.compile(SCHEMA, List.of("id + 1"), CPU.withWorkers(3));
        ArrowReader results = projector.stream(input, allocator)) {
      List<List<Object>> rows = new ArrayList<>();
      assertSame(failure, assertThrows(Exception.class, () -> drain(results, rows)).getCause());
      assertEquals(6, rows.size());
    }
  }

  @Test
  void aCheckedExceptionFromTheConsumerOfRejectsEndsTheStream() throws IOException {
    for (Exception failure : List.of(new IOException("full"), new TimeoutException("slow"))) {
      try (Projector projector = Projector.compile(SCHEMA, List.of("1 DIV id"), CPU);
          ArrowReader results =
              projector.withRejects(_ -> throwUnchecked(failure)).stream(
                  new ListReader(this, generate(9, _ -> 1), 3), allocator)) {
        assertSame(failure, assertThrows(Exception.class, results::loadNextBatch));
        Exception again = assertThrows(Exception.class, results::loadNextBatch);
        assertSame(failure, failure instanceof IOException ? again : again.getCause());
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"CPU,1", "CPU,3", "REFERENCE,1", "REFERENCE,3"})
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aUsersFunctionMayCancelItsOwnStream(Backend backend, int workers) throws IOException {
    CompletableFuture<ArrowReader> own = new CompletableFuture<>();
    IntUnaryOperator closing =
        x -> {
          assertDoesNotThrow(() -> own.join().close());
          return x;
        };
    UserFunction stop =
        UserFunction.of("stop", List.of("INT"), "INT", IntUnaryOperator.class, closing);
    ListReader input = new ListReader(this, generate(9, _ -> 1), 3);
    try (Projector projector =
            Projector.compile(
                SCHEMA,
                List.of("stop(id)"),
                CPU.withBackend(backend).withWorkers(workers).withFunction(stop));
        ArrowReader results = projector.stream(input, allocator)) {
      own.complete(results);
      assertFails("CANCELLED", results::loadNextBatch);
      assertFalse(Thread.interrupted());
    }
    assertTrue(input.closed);
  }

  @Test
  void binariesOfNoWidthAreRefusedByName() {
    Schema schema = new Schema(List.of(Field.nullable("b", new ArrowType.FixedSizeBinary(0))));
    ArrayFuseException refusal =
        assertThrows(ArrayFuseException.class, () -> Projector.compile(schema, List.of("b"), CPU));
    assertEquals("UNSUPPORTED_DATATYPE", refusal.condition());
    assertTrue(refusal.getMessage().contains("Column `b` has binaries of no width"));
  }
}
