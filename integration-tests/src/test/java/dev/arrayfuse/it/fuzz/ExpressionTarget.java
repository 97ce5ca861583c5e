package dev.arrayfuse.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.conformance.Case;
import dev.arrayfuse.it.conformance.Corpus;
import dev.arrayfuse.it.conformance.Table;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;

/// Any text compiles or is refused. If it compiles, the CPU gives the reference's answer.
///
/// The input's first byte picks a table of the conformance cases and the mode, so that those cases
/// are seeds that compile.
public final class ExpressionTarget {
  /// These may rightly take seconds and gigabytes, or differ between two runs.
  private static final Pattern NOT_EVALUATED =
      Pattern.compile("(?i)sequence|repeat|space|pad|array_insert|rand|shuffle");

  private static final List<Case> CASES = Corpus.own();
  private static final List<Table> TABLES = CASES.stream().map(Case::table).distinct().toList();

  private ExpressionTarget() {}

  static Stream<String> seeds() {
    return CASES.stream()
        .flatMap(
            each -> {
              char first = (char) (2 * TABLES.indexOf(each.table()) + (each.ansi() ? 1 : 0));
              return each.select().stream().map(text -> first + text);
            });
  }

  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length > 0) {
      int first = input[0] & 0xff;
      check(
          TABLES.get(first / 2 % TABLES.size()),
          first % 2 == 1,
          new String(input, 1, input.length - 1, UTF_8));
    }
  }

  private static void check(Table table, boolean ansi, String text) {
    Options options = Options.defaults().withAnsi(ansi).withWorkers(1);
    try (Projector reference = compile(table, text, options.withBackend(Backend.REFERENCE));
        Projector cpu = compile(table, text, options.withBackend(Backend.CPU))) {
      if (!NOT_EVALUATED.matcher(text).find()) {
        assertEquals(answer(reference, table), answer(cpu, table), text);
      }
    } catch (ArrayFuseException refused) {
      Refusals.assertClear(refused.condition(), refused);
    }
  }

  private static Projector compile(Table table, String text, Options options) {
    return Projector.compile(Batches.schema(table), List.of(text), options);
  }

  private static Object answer(Projector projector, Table table) {
    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot batch = Batches.build(table, allocator);
        VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
      return Batches.rows(result);
    } catch (ArrayFuseException failed) {
      Refusals.assertClear(failed.condition(), failed);
      return failed.getMessage();
    }
  }
}
