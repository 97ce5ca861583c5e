package dev.arrayfuse.internal.io.ipc;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.column.Fields;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// The current dictionaries of the columns that are read. A change makes new buffers, so batches
/// that are still in use keep their values.
final class ReadDictionaries implements AutoCloseable {
  private final BufferAllocator allocator;
  private final Map<Long, Entry> entries = new HashMap<>();

  /// A dictionary, and the deltas that have not been joined to it yet.
  private record Entry(Workspace memory, List<Column> parts) {}

  ReadDictionaries(BufferAllocator allocator) {
    this.allocator = allocator;
  }

  /// Reads a dictionary batch, if one of the columns uses it.
  void read(DictionaryBatch header, List<Shape> columns, IpcReader.Framed framed, IpcInput input)
      throws IOException {
    Shape shape = values(columns, header.id());
    if (shape == null) {
      return;
    }
    if (header.isDelta() && Fields.find(List.of(shape.field()), Fields::isIndirect).isPresent()) {
      throw new IOException("deltas to a dictionary of encoded values or unions are not supported");
    }
    try (Workspace memory = new Workspace(allocator)) {
      Column values = new BodyDecoder(header.data(), framed, input, this, memory).readColumn(shape);
      keep(header.id(), values, header.isDelta());
    }
  }

  /// The shape of that dictionary's values, at any depth.
  private static @Nullable Shape values(List<Shape> shapes, long id) {
    for (Shape shape : shapes) {
      Shape values = shape.dictionary();
      if (values == null || shape.field().getDictionary().getId() != id) {
        values = values(values == null ? shape.children() : List.of(values), id);
      }
      if (values != null) {
        return values;
      }
    }
    return null;
  }

  private void keep(long id, Column values, boolean isDelta) {
    Entry entry =
        entries.computeIfAbsent(id, _ -> new Entry(new Workspace(allocator), new ArrayList<>()));
    if (!isDelta) {
      entry.memory.close();
      entry.parts.clear();
    }
    values.retainIn(entry.memory);
    entry.parts.add(values);
  }

  /// The dictionary of a column, kept alive by the workspace. One that has not come yet is empty,
  /// which will do for a column of nulls.
  Column lookup(Shape encoded, Workspace workspace) {
    long id = encoded.field().getDictionary().getId();
    Entry entry = entries.get(id);
    List<Column> parts = entry == null ? List.of() : entry.parts;
    if (parts.size() == 1) {
      parts.getFirst().retainIn(workspace);
      return parts.getFirst();
    }
    List<Copier.Piece> pieces =
        parts.stream()
            .map(part -> new Copier.Piece(part, Selection.range(0, part.count())))
            .toList();
    Column joined =
        new Copier(workspace, Copier.Sharing.DICTIONARIES)
            .join(Objects.requireNonNull(encoded.dictionary()), pieces);
    keep(id, joined, false);
    return joined;
  }

  @Override
  public void close() {
    entries.values().forEach(entry -> entry.memory.close());
    entries.clear();
  }
}
