package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.Copier.Piece;
import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.util.Objects;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/// The selected values of a column as flat, checked buffers, whatever its layout. Each buffer is
/// made when it is first asked for, and is the column's own memory where that will do. The fields
/// of a null struct are null.
///
/// A view is for one thread.
public final class View {
  private final Column stored;
  private final Selection storedSelection;
  private @Nullable Piece decoded;
  private @Nullable View indexes;
  private final @Nullable View parent;
  private final Workspace workspace;
  private final @Nullable View[] children;
  private @Nullable InputBuffer validity;
  private @Nullable InputBuffer values;
  private @Nullable Ranges ranges;
  private @Nullable Strings strings;
  private @Nullable DecimalWords words;
  private long reachable;

  private View(Column stored, Selection selection, @Nullable View parent, Workspace workspace) {
    this.stored = stored;
    this.storedSelection = selection;
    this.parent = parent;
    this.workspace = workspace;
    this.children = new View[stored.shape().decoded().children().size()];
  }

  /// A view that looks through any dictionary or runs, and checks the indexes that are selected.
  ///
  /// @param selection within the column
  /// @param workspace holds whatever must be decoded
  public static View of(Column column, Selection selection, Workspace workspace) {
    return new View(column, selection, null, workspace);
  }

  private Piece decoded() {
    if (decoded == null) {
      decoded = Encodings.through(stored, storedSelection, workspace);
    }
    return decoded;
  }

  private Selection selection() {
    return decoded().selection();
  }

  /// The indexes of a dictionary-encoded column, with a validity that knows nothing of the
  /// entries'.
  public View indexes() {
    if (indexes == null) {
      indexes = new View(Dictionaries.indexes(stored), storedSelection, parent, workspace);
    }
    return indexes;
  }

  /// The same indexes as checked `int`s. Under a null they are garbage.
  public InputBuffer codes() {
    int entries = Objects.requireNonNull(stored.dictionary()).count();
    return new InputBuffer(
        Dictionaries.checkedCodes(
            stored.shape(), indexes().fixed(), indexes().validity(), entries, workspace),
        0,
        count(),
        0);
  }

  /// Checks the offsets, indexes and values at every level, which reading would do bit by bit. That
  /// makes every buffer that a reader of values needs, so afterwards many threads may do so.
  public void check() {
    validity();
    Layout layout = shape().layout();
    if (shape().isText()) {
      strings();
    } else if (layout == Layout.FIXED || layout == Layout.BITS) {
      values();
    }
    for (int i = 0; i < children.length; i++) {
      child(i).check();
    }
  }

  /// The column behind any encoding.
  Column column() {
    return decoded().column();
  }

  /// The shape of the values, behind any encoding.
  public Shape shape() {
    return stored.shape().decoded();
  }

  public Workspace workspace() {
    return workspace;
  }

  /// A list's elements, a map's entries or a struct's field.
  public View child(int index) {
    View child = children[index];
    if (child == null) {
      Selection positions = shape().layout().isList() ? ranges().elements() : selection();
      child = new View(column().child(index), positions, this, workspace);
      if (isMap() || (index == 0 && parent != null && parent.isMap())) {
        child.checkNoNullKey();
      }
      children[index] = child;
    }
    return child;
  }

  public int count() {
    return storedSelection.count();
  }

  private boolean isMap() {
    return shape().type() instanceof ArrowType.Map;
  }

  private void checkNoNullKey() {
    for (int i = 0; !validity().isAllValid() && i < count(); i++) {
      if (!isSet(validity(), i) && isReachable(i)) {
        throw ArrowErrors.malformed(shape(), "a map has a null key");
      }
    }
  }

  public Ranges ranges() {
    if (ranges == null) {
      ranges = Ranges.of(column(), selection(), validity(), workspace);
    }
    return ranges;
  }

  public Strings strings() {
    if (strings == null) {
      strings = Strings.of(column(), selection(), validity(), workspace);
    }
    return strings;
  }

  public DecimalWords words() {
    if (words == null) {
      words = DecimalWords.of(shape(), fixed(), count(), this::isLive, workspace);
    }
    return words;
  }

  public InputBuffer validity() {
    if (validity == null) {
      boolean isField = parent != null && parent.shape().layout() == Layout.STRUCT;
      validity =
          isField ? both(ownValidity(), Objects.requireNonNull(parent).validity()) : ownValidity();
    }
    return validity;
  }

  private InputBuffer ownValidity() {
    Layout layout = shape().layout();
    if (layout == Layout.NULL) {
      return new InputBuffer(clearBits(), 0, count(), 0);
    }
    if (layout.hasValidity()) {
      InputBuffer bits = bits(column().address(0));
      if (!Bits.allSet(bits.address(), bits.bitOffset(), count())) {
        return bits;
      }
    }
    return new InputBuffer(0, 0, count(), 0);
  }

  private InputBuffer both(InputBuffer a, InputBuffer b) {
    if (a.isAllValid() || b.isAllValid()) {
      return a.isAllValid() ? b : a;
    }
    long target = workspace.scratch((count() + 7L) / 8);
    for (long at = 0; at < count(); at += 64) {
      int step = (int) Math.min(64, count() - at);
      long word =
          Bits.read(a.address(), a.bitOffset() + at, step)
              & Bits.read(b.address(), b.bitOffset() + at, step);
      Bits.write(target, at, step, word);
    }
    return new InputBuffer(target, 0, count(), 0);
  }

  /// A bit of booleans or of a validity.
  public static boolean isSet(InputBuffer bits, int position) {
    return bits.isAllValid() || Native.getBit(bits.address(), (long) bits.bitOffset() + position);
  }

  /// Whether some row holds the value there. Ask only about a suspect one: the first answer is
  /// slow.
  private boolean isLive(int position) {
    return isSet(validity(), position) && isReachable(position);
  }

  /// False under a null, and between the lists of the parent.
  private boolean isReachable(int position) {
    View outer = parent;
    if (outer == null || outer.shape().layout() == Layout.STRUCT) {
      return outer == null || outer.isLive(position);
    }
    if (reachable == 0) {
      reachable = clearBits();
      Ranges lists = outer.ranges();
      for (int i = 0; i < outer.count(); i++) {
        if (outer.isLive(i)) {
          Bits.fill(
              reachable,
              Native.getInt(lists.starts() + 4L * i),
              Native.getInt(lists.lengths() + 4L * i),
              true);
        }
      }
    }
    return Native.getBit(reachable, position);
  }

  private long clearBits() {
    long bits = workspace.scratch((count() + 7L) / 8);
    Bits.fill(bits, 0, count(), false);
    return bits;
  }

  /// Booleans, or values of a fixed width in the units of their Spark type.
  public InputBuffer values() {
    if (values == null) {
      Shape shape = shape();
      values =
          switch (shape.layout()) {
            case BITS -> bits(column().address(1));
            case FIXED -> {
              long address =
                  shape.isDecimal()
                      ? words().low()
                      : new Units(shape, fixed(), count(), this::isLive, workspace).converted();
              yield new InputBuffer(address, 0, count(), 0, readableFrom(address));
            }
            default -> throw new IllegalStateException(shape.field() + " is not flat");
          };
    }
    return values;
  }

  /// Values that are read where they lie have the rest of their buffer after them.
  private long readableFrom(long address) {
    int width = shape().width();
    boolean inPlace =
        selection().isRange() && count() > 0 && address == fixed() && !shape().isDecimal();
    return inPlace ? column().buffers().get(1).capacity() / width - selection().start(0) : count();
  }

  private InputBuffer bits(long source) {
    if (selection().isRange()) {
      int from = selection().start(0);
      return new InputBuffer(source + (from >>> 3), from & 7, count(), 0);
    }
    long target = workspace.scratch((count() + 7L) / 8);
    Gather.bits(source, selection(), target, 0);
    return new InputBuffer(target, 0, count(), 0);
  }

  private long fixed() {
    int width = shape().width();
    if (selection().isRange()) {
      return column().address(1) + (long) selection().start(0) * width;
    }
    long target = workspace.scratch((long) count() * width);
    Gather.values(column().address(1), width, selection(), target);
    return target;
  }
}
