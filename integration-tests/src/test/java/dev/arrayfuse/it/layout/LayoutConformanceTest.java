package dev.arrayfuse.it.layout;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.conformance.Case;
import dev.arrayfuse.it.conformance.Conformance;
import dev.arrayfuse.it.conformance.Corpus;
import dev.arrayfuse.it.conformance.Decoder;
import dev.arrayfuse.it.layout.Streams.Encoded;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Runs the conformance cases in every encoding: whole, and cut into batches of several sizes. Each
/// encoding gets a different sample of the cases, or all with `-Darrayfuse.layouts.all`.
class LayoutConformanceTest {
  private static final int STRIDE = Boolean.getBoolean("arrayfuse.layouts.all") ? 1 : 22;
  private static final List<Case> CASES =
      Corpus.all().stream()
          .filter(
              test ->
                  !(test.answer() instanceof Case.Failure(_, var phase)
                      && phase == Case.Phase.ANALYSIS))
          .toList();

  @ParameterizedTest
  @EnumSource
  void casesGiveTheSameAnswers(Encoding encoding) {
    assertTrue(CASES.size() > STRIDE);
    int first = List.of(Encoding.values()).indexOf(encoding) % STRIDE;
    for (int i = first, turn = 0; i < CASES.size(); i += STRIDE, turn++) {
      Case test = CASES.get(i);
      Options options =
          test.settings(Options.defaults())
              .withFallback(false)
              .withBackend(turn % 7 == 6 ? Backend.REFERENCE : Backend.CPU)
              .withFixedSizeLists(turn % 2 == 0)
              .withWorkers(1 + turn % 3);
      int rows = test.table().rows().size();
      check(test, encoding, options, Math.max(1, rows));
      check(test, encoding, options, new int[] {1, 2, 3, 7}[turn % 4] * (1 + rows / 50));
    }
  }

  private static void check(Case test, Encoding encoding, Options options, int batchRows) {
    List<List<Object>> rows = test.table().rows();
    try (BufferAllocator allocator = new RootAllocator();
        Encoders encoders = new Encoders()) {
      List<Encoded> batches = new ArrayList<>();
      for (int from = 0; from == 0 || from < rows.size(); from += batchRows) {
        Encoder encoder = encoders.add(new Encoder(allocator, encoding));
        List<List<Object>> some = rows.subList(from, Math.min(rows.size(), from + batchRows));
        batches.add(
            new Encoded(encoder.batch(test.table().columns(), some), encoder.dictionaries()));
      }
      Case.Answer answer;
      try {
        answer = run(test, batches, options, allocator);
      } catch (ArrayFuseException e) {
        answer = new Case.Failure(e.condition(), Case.Phase.RUN);
      }
      Conformance.compare(test, answer);
    }
  }

  /// An encoding may depend on the values, so a stream lasts as long as the schema stays the same.
  private static Case.Answer run(
      Case test, List<Encoded> batches, Options options, BufferAllocator allocator) {
    List<List<Object>> rows = new ArrayList<>();
    List<DataType> types = new ArrayList<>();
    for (int from = 0, to; from < batches.size(); from = to) {
      Encoded first = batches.get(from);
      Schema schema = first.batch().getSchema();
      to = from + 1;
      while (to < batches.size() && batches.get(to).batch().getSchema().equals(schema)) {
        to++;
      }
      try (Projector projector =
          Projector.compile(schema, first.dictionaries(), test.select(), options)) {
        types.clear();
        ArrowTypes.columns(projector.outputSchema(), first.dictionaries())
            .forEach(column -> types.add(Batches.throughArrow(column.type())));
        if (to - from > 1) {
          rows.addAll(
              Streams.run(projector, Streams.of(batches.subList(from, to), allocator), allocator));
        } else {
          try (VectorSchemaRoot result = projector.evaluate(first.batch(), allocator)) {
            rows.addAll(Decoder.rows(result, first.dictionaries()));
          }
        }
      }
    }
    return new Case.Rows(types, rows);
  }

  private static final class Encoders implements AutoCloseable {
    private final List<Encoder> all = new ArrayList<>();

    Encoder add(Encoder encoder) {
      all.add(encoder);
      return encoder;
    }

    @Override
    public void close() {
      all.forEach(Encoder::close);
    }
  }
}
