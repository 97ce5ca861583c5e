package dev.arrayfuse.internal.io.ipc;

import dev.arrayfuse.internal.io.column.BufferScope;
import dev.arrayfuse.internal.io.column.Column;
import dev.arrayfuse.internal.io.column.ColumnBuilder;
import dev.arrayfuse.internal.io.column.Conversions;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Layout;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/// The current dictionaries of the columns that are read. A change makes new buffers, so batches
/// that are still in use keep their values.
final class ReadDictionaries implements AutoCloseable {
  private final BufferAllocator allocator;
  private final Map<Long, Entry> entries = new HashMap<>();

  private static final class Entry {
    BufferScope scope;

    /// Null while there are deltas that have not been built.
    @Nullable Column values;

    /// All the values, from the first delta on.
    @Nullable ColumnBuilder grown;

    Entry(BufferScope scope) {
      this.scope = scope;
    }
  }

  ReadDictionaries(BufferAllocator allocator) {
    this.allocator = allocator;
  }

  /// Reads a dictionary batch, if one of the fields uses it.
  void read(DictionaryBatch header, List<Field> fields, IpcReader.Framed framed, IpcInput input)
      throws IOException {
    long id = header.id();
    Optional<Field> user =
        Fields.find(fields, f -> f.getDictionary() != null && f.getDictionary().getId() == id);
    if (user.isEmpty()) {
      return;
    }
    Field field = Fields.dictionaryValues(user.get());
    Entry entry = entries.computeIfAbsent(id, _ -> new Entry(new BufferScope(allocator)));
    try (BufferScope scope = new BufferScope(allocator)) {
      Column values = new BodyDecoder(header.data(), framed, input, this, scope).readColumn(field);
      if (header.isDelta()) {
        append(entry, values);
      } else {
        entry.scope.close();
        entry.scope.retain(values);
        entry.values = values;
        entry.grown = null;
      }
    }
  }

  private static void append(Entry entry, Column delta) throws IOException {
    if (Fields.find(List.of(delta.field()), f -> Layout.of(f).isIndirect()).isPresent()) {
      throw new IOException("deltas to a dictionary of encoded values or unions are not supported");
    }
    if (entry.grown == null) {
      entry.grown = new ColumnBuilder(delta.field());
      if (entry.values != null) {
        Conversions.copyAll(entry.values, entry.grown);
      }
    }
    Conversions.copyAll(delta, entry.grown);
    entry.values = null;
    entry.scope.close();
  }

  /// The dictionary of a field, kept alive by the scope. One that has not come yet is empty, which
  /// will do for a column of nulls.
  Column lookup(Field field, BufferScope scope) {
    Entry entry = entries.get(field.getDictionary().getId());
    if (entry != null && entry.values == null && entry.grown != null) {
      entry.values = entry.grown.build(entry.scope);
    }
    if (entry == null || entry.values == null) {
      return new ColumnBuilder(Fields.dictionaryValues(field)).build(scope);
    }
    scope.retain(entry.values);
    return entry.values;
  }

  @Override
  public void close() {
    entries.values().forEach(entry -> entry.scope.close());
    entries.clear();
  }
}
