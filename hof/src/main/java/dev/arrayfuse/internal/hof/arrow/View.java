package dev.arrayfuse.internal.hof.arrow;

import dev.arrayfuse.internal.hof.arrow.Shape.Kind;
import dev.arrayfuse.internal.hof.backend.InputBuffer;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.memory.Bits;
import dev.arrayfuse.internal.hof.memory.Native;
import dev.arrayfuse.internal.hof.memory.Workspace;
import java.util.Objects;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/// The selected values of a column as flat, checked buffers, whatever its layout. Each buffer is
/// made when it is first asked for, and is the column's own memory where that will do.
///
/// A view is for one thread.
public final class View {
  private final Column column;
  private final Selection selection;
  private final Workspace workspace;
  private final @Nullable View[] children;
  private @Nullable InputBuffer validity;
  private @Nullable InputBuffer values;
  private @Nullable Ranges ranges;

  private View(Column column, Selection selection, Workspace workspace) {
    this.column = column;
    this.selection = selection;
    this.workspace = workspace;
    this.children = new View[column.children().size()];
  }

  /// Resolves any dictionary or runs, and checks the indexes that are selected.
  ///
  /// @param selection within the column
  /// @param workspace holds whatever must be decoded
  public static View of(Column column, Selection selection, Workspace workspace) {
    if (column.shape().dictionary() != null) {
      Column entries = Objects.requireNonNull(column.dictionary(), "the dictionary was not read");
      return of(
          entries,
          Encodings.throughDictionary(column, entries.count(), selection, workspace),
          workspace);
    }
    if (column.shape().kind() == Kind.RUNS) {
      return of(column.child(1), Encodings.throughRuns(column, selection, workspace), workspace);
    }
    return new View(column, selection, workspace);
  }

  /// The buffer that a program means by that input, when this is the view of its slot.
  public InputBuffer buffer(Source.Input input) {
    View view = this;
    for (int i = 0; i < input.path().size(); i++) {
      view = view.child(input.path().get(i));
    }
    return switch (input.part()) {
      case VALIDITY -> view.validity();
      case VALUES -> view.values();
      case STARTS -> new InputBuffer(view.ranges().starts(), 0, view.count(), 0);
      case LENGTHS ->
          new InputBuffer(view.ranges().lengths(), 0, view.count(), view.ranges().total());
    };
  }

  /// Checks the offsets and indexes of every level of lists, which reading would do bit by bit.
  public void check() {
    if (column.shape().kind().isList()) {
      child(0).check();
    }
  }

  int count() {
    return selection.count();
  }

  /// The column behind any encoding.
  Column column() {
    return column;
  }

  Selection selection() {
    return selection;
  }

  /// A list's elements, a map's entries or a struct's field.
  View child(int index) {
    View child = children[index];
    if (child == null) {
      Selection positions = column.shape().kind().isList() ? ranges().elements() : selection;
      child = of(column.child(index), positions, workspace);
      children[index] = child;
    }
    return child;
  }

  Ranges ranges() {
    if (ranges == null) {
      ranges = Ranges.of(column, selection, validity().isAllValid(), workspace);
    }
    return ranges;
  }

  InputBuffer validity() {
    if (validity == null) {
      validity = readValidity();
    }
    return validity;
  }

  private InputBuffer readValidity() {
    Kind kind = column.shape().kind();
    if (kind == Kind.NULL) {
      long none = workspace.scratch((count() + 7L) / 8);
      Bits.fill(none, 0, count(), false);
      return new InputBuffer(none, 0, count(), 0);
    }
    if (kind.hasValidity()) {
      InputBuffer bits = bits(column.address(0));
      if (!Gather.allSet(bits.address(), bits.bitOffset(), count())) {
        return bits;
      }
    }
    return new InputBuffer(0, 0, count(), 0);
  }

  /// Booleans, or values of a fixed width. Half floats and unsigned integers are widened.
  InputBuffer values() {
    if (values == null) {
      values =
          switch (column.shape().kind()) {
            case BITS -> bits(column.address(1));
            case FIXED -> new InputBuffer(widened(fixed()), 0, count(), 0);
            default -> throw new IllegalStateException(column.shape().field() + " is not flat");
          };
    }
    return values;
  }

  private InputBuffer bits(long source) {
    if (selection.isRange()) {
      int from = selection.start(0);
      return new InputBuffer(source + (from >>> 3), from & 7, count(), 0);
    }
    long target = workspace.scratch((count() + 7L) / 8);
    Gather.bits(source, selection, target, 0);
    return new InputBuffer(target, 0, count(), 0);
  }

  private long fixed() {
    int width = column.shape().width();
    if (selection.isRange()) {
      return column.address(1) + (long) selection.start(0) * width;
    }
    long target = workspace.scratch((long) count() * width);
    Gather.values(column.address(1), width, selection, target);
    return target;
  }

  private long widened(long source) {
    int width = column.shape().width();
    ArrowType type = column.shape().type();
    int count = count();
    if (type instanceof ArrowType.FloatingPoint && width == 2) {
      long target = workspace.scratch(4L * count);
      for (long i = 0; i < count; i++) {
        Native.putFloat(target + 4 * i, Float.float16ToFloat(Native.getShort(source + 2 * i)));
      }
      return target;
    }
    if (type instanceof ArrowType.Int integer && !integer.getIsSigned() && width < 8) {
      long target = workspace.scratch(2L * width * count);
      long mask = Bits.lowMask(8 * width);
      for (long i = 0; i < count; i++) {
        Column.putInteger(target, 2 * width, i, Column.integer(source, width, i) & mask);
      }
      return target;
    }
    return source;
  }
}
