package dev.arrayfuse.internal.io.ipc;

import dev.arrayfuse.internal.io.CorruptException;
import dev.arrayfuse.internal.io.column.Column;
import dev.arrayfuse.internal.io.column.Layout;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BitVectorHelper;

/// Checks that every row of a column from a file lies inside its buffers and its children. A
/// buffer's size is its writer index.
final class ColumnCheck {
  private final Column column;
  private final int rows;

  private ColumnCheck(Column column) {
    this.column = column;
    this.rows = column.length();
  }

  static void check(Column column) throws CorruptException {
    if (column.length() > 0) {
      new ColumnCheck(column).checkRows();
    }
  }

  private void checkRows() throws CorruptException {
    if (column.nullCount() > 0) {
      requireBytes(0, Math.ceilDiv(rows, 8));
      require(
          BitVectorHelper.getNullCount(column.buffers().getFirst(), rows) == column.nullCount(),
          "a wrong count of nulls");
    }
    long entries = (long) rows * column.width();
    switch (column.layout()) {
      case NULL -> {}
      case BITS -> requireBytes(1, Math.ceilDiv(rows, 8));
      case FIXED -> requireBytes(1, entries);
      case BYTES, LARGE_BYTES -> checkOffsets(size(2));
      case LIST, LARGE_LIST -> checkOffsets(column.child(0).length());
      case BYTES_VIEW -> checkViews();
      case LIST_VIEW, LARGE_LIST_VIEW -> checkListViews();
      case FIXED_LIST -> require(column.child(0).length() >= entries, "too few elements");
      case STRUCT -> {
        for (Column member : column.children()) {
          require(member.length() >= rows, "a field with too few rows");
        }
      }
      case SPARSE_UNION, DENSE_UNION -> checkUnion();
      case RUN_END -> checkRuns();
      case DICTIONARY -> checkIndexes();
    }
  }

  private void checkOffsets(long limit) throws CorruptException {
    requireBytes(1, (rows + 1L) * column.width());
    long previous = 0;
    for (int row = 0; row <= rows; row++) {
      long offset = column.integer(row);
      require(offset >= previous, "offsets that go backwards");
      previous = offset;
    }
    require(previous <= limit, "offsets past the end of its values");
  }

  private void checkViews() throws CorruptException {
    requireBytes(1, (long) rows * Layout.VIEW_WIDTH);
    ArrowBuf views = column.buffers().get(1);
    for (int row = 0; row < rows; row++) {
      long view = (long) row * Layout.VIEW_WIDTH;
      int size = column.isNull(row) ? 0 : views.getInt(view);
      require(size >= 0, "a negative length");
      if (size > Layout.INLINE_BYTES) {
        int buffer = views.getInt(view + 8);
        long offset = views.getInt(view + 12);
        require(
            buffer >= 0
                && buffer < column.buffers().size() - 2
                && offset >= 0
                && offset + size <= size(2 + buffer),
            "a view outside its data");
      }
    }
  }

  private void checkListViews() throws CorruptException {
    requireBytes(1, (long) rows * column.width());
    requireBytes(2, (long) rows * column.width());
    for (int row = 0; row < rows; row++) {
      long offset = column.integer(1, row);
      long size = column.integer(2, row);
      require(
          offset >= 0 && size >= 0 && size <= column.child(0).length() - offset,
          "a list outside its elements");
    }
  }

  private void checkUnion() throws CorruptException {
    requireBytes(0, rows);
    if (column.layout() == Layout.DENSE_UNION) {
      requireBytes(1, 4L * rows);
    }
    for (int row = 0; row < rows; row++) {
      require(column.unionMember(row) >= 0, "an unknown type id");
      int target = column.targetRow(row);
      require(target >= 0 && target < column.target(row).length(), "a row outside its member");
    }
  }

  private void checkRuns() throws CorruptException {
    Column ends = column.child(0);
    require(column.child(1).length() >= ends.length(), "more runs than values");
    long previous = 0;
    for (int run = 0; run < ends.length(); run++) {
      require(ends.integer(run) > previous, "run ends that do not ascend");
      previous = ends.integer(run);
    }
    require(previous >= rows, "runs that end too soon");
  }

  private void checkIndexes() throws CorruptException {
    requireBytes(1, (long) rows * column.width());
    int size = column.child(0).length();
    for (int row = 0; row < rows; row++) {
      long index = column.integer(row);
      require(
          (index >= 0 && index < size) || column.isNull(row), "an index outside its dictionary");
    }
  }

  private long size(int buffer) {
    return column.buffers().get(buffer).writerIndex();
  }

  private void requireBytes(int buffer, long needed) throws CorruptException {
    require(size(buffer) >= needed, "a buffer that is too short");
  }

  private void require(boolean holds, String otherwise) throws CorruptException {
    if (!holds) {
      throw new CorruptException("`" + column.field().getName() + "` has " + otherwise);
    }
  }
}
