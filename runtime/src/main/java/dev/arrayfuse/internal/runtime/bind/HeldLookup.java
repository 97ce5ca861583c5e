package dev.arrayfuse.internal.runtime.bind;

import dev.arrayfuse.Lookup;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.hof.hash.LookupTable;
import dev.arrayfuse.internal.hof.hash.TableRows;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;

/// The caller's hold on a table.
public final class HeldLookup implements Lookup {
  private final LookupTable table;
  private final AtomicBoolean closed = new AtomicBoolean();

  private HeldLookup(LookupTable table) {
    this.table = table;
  }

  public static Lookup of(FieldVector keys, FieldVector values, BufferAllocator allocator) {
    JvmFlags.check();
    return Errors.translating(
        () -> {
          int count = keys.getValueCount();
          if (values.getValueCount() != count) {
            throw TableRows.invalid(
                "has %d keys but %d values".formatted(count, values.getValueCount()));
          }
          try (TableRows rows =
              new TableRows(List.of(keys.getField(), values.getField()), null, allocator)) {
            rows.add(List.of(keys, values), count);
            return new HeldLookup(rows.build());
          }
        });
  }

  public static Lookup read(ArrowReader reader, BufferAllocator allocator) throws IOException {
    JvmFlags.check();
    VectorSchemaRoot first = reader.getVectorSchemaRoot();
    try (TableRows rows =
        Errors.translating(() -> new TableRows(first.getSchema().getFields(), reader, allocator))) {
      while (reader.loadNextBatch()) {
        VectorSchemaRoot batch = reader.getVectorSchemaRoot();
        Errors.translating(
            () -> {
              Interrupts.check();
              rows.add(batch.getFieldVectors(), batch.getRowCount());
              return rows;
            });
      }
      return new HeldLookup(Errors.translating(rows::build));
    }
  }

  /// The options' tables by name.
  ///
  /// @throws IllegalStateException if one is closed
  public static Map<String, LookupTable> tables(Options options) {
    Map<String, LookupTable> tables = new LinkedHashMap<>();
    for (Map.Entry<String, Lookup> named : options.lookups().entrySet()) {
      if (!(named.getValue() instanceof HeldLookup lookup)) {
        throw new IllegalArgumentException("Only Lookup.of and Lookup.read make a lookup table");
      }
      if (lookup.closed.get()) {
        throw new IllegalStateException("The lookup table '" + named.getKey() + "' is closed");
      }
      tables.put(named.getKey(), lookup.table);
    }
    return tables;
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      table.release();
    }
  }
}
