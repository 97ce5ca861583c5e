package dev.arrayfuse.internal.hof.hash;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.InputBuffer;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.View;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Matches;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.hof.arrow.Boxed;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// A lookup table: its keys in [Chains], and a copy of its values in which those of one key follow
/// each other. So all the matches of a key are an array in memory, which a loop can leave at the
/// end of a tile and resume in the next.
///
/// It counts its users, of whom its maker is the first, and frees its memory after the last.
public final class LookupTable implements Table, Matches {
  private final AtomicInteger users = new AtomicInteger(1);
  private final ColumnBuffers valueBuffers;
  private final @Nullable View textKeys;
  private final @Nullable ColumnBuffers keyBuffers;
  private @Nullable KeyTable fingerprints;
  private final Workspace memory;
  private final DataType keyType;
  private final DataType valueType;
  private final KeyTable keys;
  private final long matches;
  private final View values;
  private int rows;
  private int distinctKeys;
  private double usualMatches;

  private LookupTable(Column keyColumn, Column valueColumn, Workspace memory, Workspace scratch) {
    this.memory = memory;
    int count = keyColumn.count();
    keyType = ArrowTypes.dataType(keyColumn.shape());
    valueType = ArrowTypes.dataType(valueColumn.shape());
    keys = new KeyTable(keyType, count, memory::scratch);
    matches = memory.scratch(4L * count);
    long order = group(View.of(keyColumn, Selection.range(0, count), scratch), count, scratch);
    Selection grouped = Selection.ofPositions(order, rows, scratch);
    values = copy(valueColumn, grouped);
    valueBuffers = new ColumnBuffers(values);
    textKeys = keyColumn.shape().decoded().isText() ? copy(keyColumn, grouped) : null;
    keyBuffers = textKeys == null ? null : new ColumnBuffers(textKeys);
  }

  private View copy(Column column, Selection grouped) {
    View view =
        View.of(
            new Copier(memory, Copier.Sharing.NOTHING).select(column, grouped),
            Selection.range(0, rows),
            memory);
    view.check();
    return view;
  }

  /// Copies two columns of one length, and leaves out the rows whose key is null.
  static LookupTable of(Column keys, Column values, BufferAllocator allocator) {
    Workspace memory = new Workspace(allocator);
    try (Workspace scratch = new Workspace(allocator)) {
      return new LookupTable(keys, values, memory, scratch);
    } catch (RuntimeException | Error e) {
      memory.close();
      throw e;
    }
  }

  /// Adds the keys, and returns the address of the rows' numbers in the order of a stable counting
  /// sort by key.
  private long group(View keyView, int count, Workspace scratch) {
    long firsts = scratch.scratch(4L * count);
    // At each key's first row: how many rows it has, and later where the next of them goes.
    long cursors = scratch.scratch(4L * count);
    Native.fill(cursors, 4L * count, (byte) 0);
    for (int row = 0; row < count; row++) {
      int first = keys.add(row, Boxed.get(keyView, keyType, row));
      Native.putInt(firsts + 4L * row, first);
      if (first != Reduction.NONE) {
        advance(cursors, first);
      }
    }
    long order = scratch.scratch(4L * count);
    double squares = 0;
    for (int row = 0; row < count; row++) {
      int first = Native.getInt(firsts + 4L * row);
      if (first == row) {
        int size = Native.getInt(cursors + 4L * row);
        keys.renumber(row, rows);
        Native.putInt(matches + 4L * rows, size);
        Native.putInt(cursors + 4L * row, rows);
        rows += size;
        distinctKeys++;
        squares += (double) size * size;
      }
      if (first != Reduction.NONE) {
        Native.putInt(order + 4L * advance(cursors, first), row);
      }
    }
    usualMatches = squares / Math.max(1, rows);
    return order;
  }

  private static int advance(long cursors, int key) {
    int before = Native.getInt(cursors + 4L * key);
    Native.putInt(cursors + 4L * key, before + 1);
    return before;
  }

  @Override
  public DataType keyType() {
    return keyType;
  }

  @Override
  public DataType valueType() {
    return valueType;
  }

  /// Those whose key is not null.
  public int rows() {
    return rows;
  }

  public int distinctKeys() {
    return distinctKeys;
  }

  /// How many matches a probe has, if keys are probed as often as the table holds them.
  public double usualMatches() {
    return usualMatches;
  }

  @Override
  public List<@Nullable Object> find(Object key, int most) {
    // A constant key is looked up while compiling, before any projector holds the table.
    retain();
    try {
      int start = keys.find(key);
      int count = start == Reduction.NONE ? 0 : Native.getInt(matches + 4L * start);
      List<@Nullable Object> found = new ArrayList<>();
      for (int i = 0; i < Math.min(count, most); i++) {
        found.add(Boxed.get(values, valueType, start + i));
      }
      return found;
    } finally {
      release();
    }
  }

  @Override
  public InputBuffer buffer(Source.Input input) {
    return switch (input.path().getFirst()) {
      case MATCHES -> new InputBuffer(matches, 0, rows, 0);
      case VALUES -> valueBuffers.get(input);
      case KEYS -> Objects.requireNonNull(keyBuffers).get(input);
      case FINGERPRINTS -> fingerprints().buffer(input);
      default -> keys.buffer(input);
    };
  }

  /// Only a device asks for them.
  private synchronized KeyTable fingerprints() {
    if (fingerprints == null) {
      KeyTable table = new KeyTable(DataType.Simple.BIGINT, rows, memory::scratch);
      for (int start = 0; start < rows; start += Native.getInt(matches + 4L * start)) {
        Object key = Boxed.get(Objects.requireNonNull(textKeys), keyType, start);
        table.add(start, Fingerprints.of((Text) Objects.requireNonNull(key)));
      }
      fingerprints = table;
    }
    return fingerprints;
  }

  /// Adds a user.
  ///
  /// @throws IllegalStateException if the last one has gone
  public void retain() {
    if (users.getAndUpdate(count -> count == 0 ? 0 : count + 1) == 0) {
      throw new IllegalStateException("The lookup table is closed");
    }
  }

  public void release() {
    if (users.decrementAndGet() == 0) {
      memory.close();
    }
  }
}
