package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Native;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;

/// Checks all that points from one buffer of a column into another. A [View] checks what it reads,
/// so this is for a column that passes through unread, and must not make a result malformed.
public final class Pointers {
  private Pointers() {}

  /// Indexes are checked against the column's own dictionaries, which have been checked.
  public static void check(Column column) {
    check(column, new DictionaryProvider.MapDictionaryProvider());
  }

  /// Other indexes are checked only against the dictionaries that the provider has.
  public static void check(Column column, DictionaryProvider dictionaries) {
    if (column.count() == 0) {
      return;
    }
    switch (column.shape().layout()) {
      case NULL, BITS, FIXED_LIST, STRUCT, SPARSE_UNION -> {}
      case FIXED -> checkIndexes(column, dictionaries);
      case BYTES -> checkOffsets(column, column.buffers().get(2).capacity());
      case LIST -> checkOffsets(column, column.child(0).count());
      case BYTE_VIEWS -> checkByteViews(column);
      case LIST_VIEW -> checkListViews(column);
      case DENSE_UNION -> checkUnion(column);
      case RUNS -> Encodings.forEachRun(column, Selection.range(0, column.count()), (_, _) -> {});
    }
    for (Column child : column.children()) {
      check(child, dictionaries);
    }
  }

  private static void checkOffsets(Column column, long limit) {
    long offsets = column.address(1);
    int width = column.shape().width();
    long start = Column.integer(offsets, width, 0);
    for (int at = 0; at < column.count(); at++) {
      long end = Column.integer(offsets, width, at + 1L);
      Ranges.check(column.shape(), at, start, end, limit);
      start = end;
    }
  }

  private static void checkIndexes(Column column, DictionaryProvider dictionaries) {
    Shape shape = column.shape();
    Dictionary dictionary =
        shape.isDictionaryEncoded()
            ? dictionaries.lookup(shape.field().getDictionary().getId())
            : null;
    int entries =
        column.dictionary() != null
            ? column.dictionary().count()
            : dictionary != null ? dictionary.getVector().getValueCount() : -1;
    if (entries >= 0) {
      Encodings.Indexes indexes = Encodings.Indexes.of(column, entries);
      for (int at = 0; at < column.count(); at++) {
        var _ = indexes.at(at);
      }
    }
  }

  private static void checkByteViews(Column column) {
    for (long at = 0; at < column.count(); at++) {
      if (Native.getBit(column.address(0), at)) {
        var _ = IndirectCopier.viewedBytes(column, column.address(1) + at * column.shape().width());
      }
    }
  }

  private static void checkListViews(Column column) {
    int width = column.shape().width();
    int limit = column.child(0).count();
    for (int at = 0; at < column.count(); at++) {
      long start = Column.integer(column.address(1), width, at);
      long end = start + Column.integer(column.address(2), width, at);
      if (Native.getBit(column.address(0), at)) {
        Ranges.checkView(column.shape(), at, start, end, limit);
      }
    }
  }

  /// Arrow Java writes a null as a type that no child has, so any type is let through.
  private static void checkUnion(Column column) {

    for (int child = 0; child < column.children().size(); child++) {
      int id = column.shape().typeId(child);
      int limit = column.child(child).count();
      for (long at = 0; at < column.count(); at++) {
        int offset = Native.getInt(column.address(1) + 4 * at);
        if (Native.getByte(column.address(0) + at) == id) {
          Ranges.check(column.shape(), at, offset, offset + 1L, limit);
        }
      }
    }
  }
}
