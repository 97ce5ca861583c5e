package dev.arrayfuse.it.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.runtime.Projectors;
import dev.arrayfuse.it.conformance.Case.Answer;
import dev.arrayfuse.it.conformance.Case.Failure;
import dev.arrayfuse.it.conformance.Case.Phase;
import dev.arrayfuse.it.conformance.Case.Rows;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/// Checks a case's values, types, error condition and phase.
public final class Conformance {
  private Conformance() {}

  /// Runs the case on one batch of plain vectors.
  ///
  /// @param options the case's own mode and time zone replace theirs
  public static void check(Case test, Options options) {
    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot batch = Batches.build(test.table(), allocator)) {
      check(
          test,
          () -> Projector.compile(batch.getSchema(), test.select(), test.settings(options)),
          projector -> {
            try (VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
              assertEquals(projector.outputSchema(), result.getSchema(), test::toString);
              return Batches.rows(result);
            }
          });
      if (test.answer() instanceof Rows expected) {
        assertEquals(
            expected.types(),
            Projectors.resolve(batch.getSchema(), null, test.select(), test.settings(options))
                .outputs()
                .stream()
                .map(output -> output.expr().type())
                .toList(),
            () -> test + ": types before Arrow");
      }
    }
  }

  /// Runs the case in the caller's own way, as in another layout or as a stream.
  ///
  /// @param compile makes a projector, which this method closes
  /// @param run gives all the rows of the result
  public static void check(
      Case test,
      Supplier<Projector> compile,
      Function<Projector, List<List<@Nullable Object>>> run) {
    Phase phase = Phase.ANALYSIS;
    Answer actual;
    try (Projector projector = compile.get()) {
      phase = Phase.RUN;
      actual = new Rows(Batches.types(projector.outputSchema()), run.apply(projector));
    } catch (ArrayFuseException error) {
      if (!(test.answer() instanceof Failure expected && expected.matches(error.condition()))) {
        fail(test + ": expected " + test.answer(), error);
      }
      actual = new Failure(error.condition(), phase);
    }
    compare(test, actual);
  }

  /// Boxed floats are equal only bit for bit, but for any two NaNs.
  public static void compare(Case test, Answer actual) {
    if (test.answer() instanceof Rows expected && actual instanceof Rows found) {
      assertEquals(
          expected.types().stream().map(Batches::throughArrow).toList(),
          found.types(),
          () -> test + ": types");
      assertEquals(expected.rows().size(), found.rows().size(), () -> test + ": row count");
      for (int i = 0; i < expected.rows().size(); i++) {
        int row = i;
        assertEquals(expected.rows().get(row), found.rows().get(row), () -> test + ": row " + row);
      }
    } else {
      assertTrue(
          test.answer() instanceof Failure expected
              && actual instanceof Failure found
              && expected.matches(found.condition())
              && expected.phase() == found.phase(),
          () -> test + ": expected " + test.answer() + ", but got " + actual);
    }
  }
}
