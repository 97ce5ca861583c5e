package dev.arrayfuse.internal.spark.oracle;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Backend;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.runtime.place.Devices;
import dev.arrayfuse.internal.spark.LocalSpark;
import dev.arrayfuse.it.conformance.Batches;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.spark.sql.classic.SparkSession;

/// Compares whole results with Spark's, for projections whose rows are not their input's.
final class GeneratorOracle {
  /// A device takes a second to compile, so it gets one projection in this many.
  private static final int DEVICE_STRIDE = Integer.getInteger("arrayfuse.oracle.deviceStride", 3);

  private static final Pattern GENERATOR =
      Pattern.compile("((pos)?explode|inline|stack|json_tuple)(_outer)?\\(");

  /// The generator stacks values of one type, so this is the documented refusal over nullability.
  private static final Verdict NULLABILITY_DIFFERS =
      new Verdict.Failed("DATATYPE_MISMATCH.STACK_COLUMN_DIFF_TYPES");

  private static final SparkSession SESSION = LocalSpark.plain();

  private GeneratorOracle() {}

  /// The first back end that does not give Spark's types and rows, or that fails where Spark does
  /// not or the reverse.
  static Optional<String> difference(Question question, int number) {
    Object expected = inSpark(question);
    if (expected.equals(NULLABILITY_DIFFERS)) {
      return Optional.empty();
    }
    boolean usesDevice = number % DEVICE_STRIDE == 0 && !Devices.discover().devices().isEmpty();
    for (Backend backend :
        usesDevice
            ? List.of(Backend.REFERENCE, Backend.CPU, Backend.GPU)
            : List.of(Backend.REFERENCE, Backend.CPU)) {
      Object found = inLibrary(question, backend);
      if (!(expected instanceof Verdict.Failed
          ? found instanceof Verdict.Failed
          : expected.equals(found))) {
        return Optional.of("%s\n  Spark %s\n  ours  %s".formatted(backend, expected, found));
      }
    }
    return Optional.empty();
  }

  private static Object inSpark(Question question) {
    try {
      // In Spark, a filter that names an output comes after the select list.
      String filter = question.filter();
      boolean isAfter = filter != null && filter.matches(".*\\bo\\d+\\b.*");
      SparkQuery query =
          SparkQuery.of(
              SESSION,
              isAfter ? question.with(question.select(), null) : question,
              isAfter ? filter : null);
      List<Verdict> rows = query.run(CatalystRows.rows(question.table()));
      return !rows.isEmpty() && rows.getFirst() instanceof Verdict.Failed failed
          ? failed
          : List.of(query.types(), inOrder(rows, question));
    } catch (Exception e) {
      return Verdict.Failed.of(e);
    }
  }

  private static Object inLibrary(Question question, Backend backend) {
    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot batch = Batches.build(question.table(), allocator);
        Projector projector =
            Projector.compile(
                batch.getSchema(), question.select(), question.options().withBackend(backend));
        VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
      return List.of(
          ArrowTypes.columns(result.getSchema(), null).stream().map(DataType.Field::type).toList(),
          inOrder(Batches.rows(result).stream().map(Verdict.Values::new).toList(), question));
    } catch (ArrayFuseException e) {
      return new Verdict.Failed(e.condition());
    }
  }

  /// Spark nests several generators in the order in which its analyzer resolves them.
  private static List<? extends Verdict> inOrder(List<? extends Verdict> rows, Question question) {
    return question.select().stream()
                .filter(output -> GENERATOR.matcher(output).lookingAt())
                .count()
            < 2
        ? rows
        : rows.stream().sorted(Comparator.comparing(Verdict::toString)).toList();
  }
}
