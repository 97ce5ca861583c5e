package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;

/// Makes lists of any layout from running `int` offsets.
public final class Lists {
  private Lists() {}

  /// Lists in the layout of the shape.
  ///
  /// @param offsets one more than there are lists. A null fixed-size list has no elements yet.
  /// @param validity which of them are null, also where the field cannot say so
  public static Column of(
      Shape shape,
      int count,
      ArrowBuf validity,
      ArrowBuf offsets,
      Column elements,
      Workspace workspace) {
    ArrowBuf declared = shape.field().isNullable() ? validity : Columns.allValid(count, workspace);
    if (shape.layout() == Layout.FIXED_LIST) {
      Selection positions =
          padded(shape, count, validity.memoryAddress(), offsets.memoryAddress(), workspace);
      return new Column(
          shape,
          count,
          List.of(declared),
          List.of(new Copier(workspace, Copier.Sharing.MEMORY).select(elements, positions)));
    }
    ArrowBuf starts = widened(offsets, count, shape.width(), workspace);
    return new Column(
        shape,
        count,
        shape.layout() == Layout.LIST
            ? List.of(declared, starts)
            : List.of(declared, starts, sizes(offsets, count, shape.width(), workspace)),
        List.of(elements));
  }

  static ArrowBuf widened(ArrowBuf offsets, int count, int width, Workspace workspace) {
    if (width == Integer.BYTES) {
      return offsets;
    }
    ArrowBuf wide = workspace.allocate(8 * (count + 1L));
    for (long row = 0; row <= count; row++) {
      Native.putLong(
          wide.memoryAddress() + 8 * row, Native.getInt(offsets.memoryAddress() + 4 * row));
    }
    return wide;
  }

  private static ArrowBuf sizes(ArrowBuf offsets, int count, int width, Workspace workspace) {
    ArrowBuf sizes = workspace.allocate((long) count * width);
    for (long row = 0; row < count; row++) {
      Column.putInteger(sizes.memoryAddress(), width, row, size(offsets.memoryAddress(), row));
    }
    return sizes;
  }

  private static int size(long offsets, long row) {
    return Native.getInt(offsets + 4 * row + 4) - Native.getInt(offsets + 4 * row);
  }

  /// A fixed-size list has elements under its null rows too.
  private static Selection padded(
      Shape shape, int count, long validity, long offsets, Workspace workspace) {
    Selection.Builder positions = new Selection.Builder(count, workspace);
    for (long row = 0; row < count; row++) {
      boolean isValid = Native.getBit(validity, row);
      if (isValid && size(offsets, row) != shape.width()) {
        throw new MisfitException(
            "a list in `%s` has %s elements, not %s"
                .formatted(shape.field().getName(), size(offsets, row), shape.width()));
      }
      positions.add(isValid ? Native.getInt(offsets + 4 * row) : Selection.NULLS, shape.width());
    }
    return positions.build();
  }
}
