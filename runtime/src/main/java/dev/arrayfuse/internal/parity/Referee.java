package dev.arrayfuse.internal.parity;

import dev.arrayfuse.Backend;
import dev.arrayfuse.ResidentTable;
import dev.arrayfuse.internal.parity.trial.Observation;
import dev.arrayfuse.internal.parity.trial.Observation.Ran;
import dev.arrayfuse.internal.parity.trial.Subject;
import dev.arrayfuse.internal.parity.trial.Trial;
import dev.arrayfuse.internal.runtime.bind.HeldTable;
import java.util.List;
import java.util.Optional;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;

/// Holds the reference, and judges other back ends by it.
final class Referee implements AutoCloseable {
  private final Subject reference = new Subject(Backend.REFERENCE, null);
  private final BufferAllocator allocator;

  Referee(BufferAllocator allocator) {
    this.allocator = allocator;
  }

  BufferAllocator allocator() {
    return allocator;
  }

  Observation expect(Trial trial, VectorSchemaRoot batch) {
    return reference.observe(trial, batch, allocator);
  }

  Optional<Difference> judge(Subject subject, Trial trial, VectorSchemaRoot batch, Ran expected) {
    BufferAllocator own = allocator.newChildAllocator("parity", 0, Long.MAX_VALUE);
    Optional<Difference> difference;
    try (Observation actual = subject.observe(trial, batch, own)) {
      difference = Difference.between(expected, actual);
    }
    difference = difference.or(() -> whenResident(subject, trial, batch, expected, own));
    long leaked = own.getAllocatedMemory();
    if (leaked == 0) {
      own.close();
      return difference;
    }
    return difference.or(
        () ->
            Optional.of(
                new Difference(
                    Difference.Kind.LEAK, "no memory held", leaked + " bytes held", null)));
  }

  /// A table has no dictionaries or runs, so a batch with those would have other outputs as one.
  private Optional<Difference> whenResident(
      Subject subject, Trial trial, VectorSchemaRoot batch, Ran expected, BufferAllocator own) {
    try (ResidentTable table = HeldTable.of(batch, trial.data().dictionaries(), own)) {
      if (table.rowCount() == 0 || !table.schema().equals(batch.getSchema())) {
        return Optional.empty();
      }
      try (Observation actual = subject.observe(trial, table, own)) {
        return Difference.between(expected, actual)
            .map(
                found ->
                    new Difference(
                        found.kind(),
                        found.expected(),
                        found.actual() + ", from a resident table",
                        found.output()));
      }
    }
  }

  /// The whole comparison. Empty also if the reference has no result for the trial.
  Optional<Difference> judge(Subject subject, Trial trial) {
    return trial
        .data()
        .read(
            allocator,
            batch -> {
              try (Observation expected = expect(trial, batch)) {
                return expected instanceof Ran ran
                    ? judge(subject, trial, batch, ran)
                    : Optional.empty();
              }
            });
  }

  /// The columns that a trial which compiles reads.
  List<String> inputColumns(Trial trial) {
    return trial
        .data()
        .read(allocator, batch -> reference.compile(trial, batch.getSchema()).inputColumns());
  }

  @Override
  public void close() {
    reference.close();
  }
}
