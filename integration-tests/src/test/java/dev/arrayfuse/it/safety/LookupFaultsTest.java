package dev.arrayfuse.it.safety;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Lookup;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Faults while a lookup table is built and probed, at every point in turn.
class LookupFaultsTest extends FaultFixture {
  private static final Options CPU =
      complete(Options.defaults().withBackend(Backend.CPU).withFallback(false).withWorkers(3));

  /// Enough that each buffer of a table is an allocation.
  private static final int ROWS = 4200;

  /// A way to make a table of the fixture's batches, and to probe it.
  enum Table {
    /// Strings for keys, one of them constant and one computed, and arrays for values.
    OF_VECTORS,
    /// Integers that repeat for keys, and structs for values.
    OF_A_READER;

    List<String> select() {
      return this == OF_VECTORS
          ? List.of("lookup('t', s)", "lookup_all('t', lower(s))", "lookup('t', 'row 7')")
          : List.of(
              "transform(a, x -> lookup('t', x + :offset).s)",
              "filter(lookup_all('t', k), v -> startswith(v.s, 'row 1'))");
    }
  }

  enum Fault {
    REFUSED_ALLOCATION("OUT_OF_MEMORY"),
    FULL_HEAP("OUT_OF_MEMORY"),
    INTERRUPT("INTERRUPTED");

    private final String condition;

    Fault(String condition) {
      this.condition = condition;
    }

    void strike(Thread caller) {
      switch (this) {
        case REFUSED_ALLOCATION -> throw new OutOfMemoryException("injected");
        case FULL_HEAP -> throw new OutOfMemoryError("injected");
        case INTERRUPT -> caller.interrupt();
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aBuildStopsAtAnyAllocation(Table table) {
    batches.add(batch(ROWS, 1));
    Object expected = answer(table, build(table, allocator));
    for (Fault fault : Fault.values()) {
      List<Object> outcomes = new ArrayList<>();
      inTurn(
          "lookup built, " + fault,
          trigger -> {
            Object outcome =
                withAllocator(
                    trigger.then(() -> fault.strike(Thread.currentThread())),
                    own -> {
                      build(table, own).close();
                      return "built";
                    });
            assertEquals(trigger.hasFired() && fault == Fault.INTERRUPT, Thread.interrupted());
            outcomes.add(outcome);
          });
      // Only an interrupt may come too late to matter: after the last key.
      int stopped = fault == Fault.INTERRUPT ? outcomes.indexOf("built") : outcomes.size() - 1;
      assertTrue(stopped > outcomes.size() / 3, outcomes::toString);
      assertEquals(Set.of(fault.condition), Set.copyOf(outcomes.subList(0, stopped)));
      assertEquals(Set.of("built"), Set.copyOf(outcomes.subList(stopped, outcomes.size())));
    }
    assertEquals(expected, answer(table, build(table, allocator)));
  }

  @ParameterizedTest
  @EnumSource
  void aProbeStopsAtAnyAllocation(Table table) {
    batches.set(1, batch(300, 20)).close();
    Thread caller = Thread.currentThread();
    try (Lookup lookup = build(table, allocator);
        Projector projector = compile(table, lookup)) {
      for (Fault fault : Fault.values()) {
        for (Use use : Use.values()) {
          injectAtEachAllocation(
              "lookup probed, " + fault,
              use,
              projector,
              fault.condition,
              () -> fault.strike(caller));
        }
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aTableAndItsProjectorMayBeClosedAtAnyPoint(Table table) {
    for (Use use : Use.values()) {
      Object expected;
      try (Lookup lookup = build(table, allocator);
          Projector projector = compile(table, lookup)) {
        expected = use.run(projector, this, allocator);
      }
      inTurn(
          "lookup closed",
          trigger -> {
            try (BufferAllocator tables = allocator.newChildAllocator("table", 0, Long.MAX_VALUE);
                Lookup lookup = build(table, tables);
                Projector projector = compile(table, lookup)) {
              Runnable close =
                  () -> {
                    lookup.close();
                    projector.close();
                    assertTrue(tables.getAllocatedMemory() > 0, "its memory was freed");
                  };
              assertEquals(
                  expected,
                  withAllocator(trigger.then(close), own -> use.run(projector, this, own)));
            }
          });
    }
  }

  @Test
  void theVectorsMayBeClosedWhileTheyAreCopied() {
    batches.add(batch(ROWS, 1));
    Table table = Table.OF_VECTORS;
    Object expected = answer(table, build(table, allocator));
    inTurn(
        "lookup's vectors closed",
        trigger -> {
          VectorSchemaRoot doomed = batches.getLast();
          Runnable close =
              () -> {
                doomed.close();
                // This takes the memory that was freed, if any was.
                batch(ROWS, 2).close();
              };
          assertEquals(
              expected,
              withAllocator(trigger.then(close), own -> answer(table, build(table, own))));
          batches.set(batches.size() - 1, batch(ROWS, 1)).close();
        });
  }

  @Test
  void aReaderThatFailsLeavesNoTable() throws IOException {
    for (int sound = 0; sound <= batches.size(); sound++) {
      IOException failure = new IOException("injected");
      try (BufferAllocator own = allocator.newChildAllocator("table", 0, Long.MAX_VALUE);
          ArrowReader reader = failingReader(sound, failure)) {
        assertSame(failure, assertThrows(IOException.class, () -> Lookup.read(reader, own)));
      }
      count("lookup's reader");
    }
  }

  private Lookup build(Table table, BufferAllocator memory) {
    if (table == Table.OF_VECTORS) {
      return Lookup.of(batches.getLast().getVector("s"), batches.getLast().getVector("a"), memory);
    }
    try (ArrowReader reader = reader()) {
      return Lookup.read(reader, memory);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Projector compile(Table table, Lookup lookup) {
    return Projector.compile(schema(), table.select(), CPU.withLookup("t", lookup));
  }

  /// Closes the table.
  private Object answer(Table table, Lookup lookup) {
    try (lookup;
        Projector projector = compile(table, lookup)) {
      return Use.EVALUATE.run(projector, this, allocator);
    }
  }
}
