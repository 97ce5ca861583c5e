package dev.arrayfuse.internal.io.ipc;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Writes a dictionary when it first comes and when it changes.
///
/// A stream replaces it. A file cannot, so there it gains the new values as deltas, and the indexes
/// of later batches are moved to match.
final class WrittenDictionaries implements BodyEncoder.Dictionaries {
  private final MessageWriter messages;
  private final boolean isFile;
  private final Map<Long, State> states = new HashMap<>();
  private long changes;

  private static final class State {
    /// A copy of the last dictionary's buffers: the caller may refill the same memory.
    List<ByteBuffer> last = List.of();

    int lastLength = -1;
    int[] moved = {};

    /// For a file, the index of each value that has been written.
    final Map<ByteBuffer, Integer> indexes = new HashMap<>();

    int size;
  }

  WrittenDictionaries(MessageWriter messages, boolean isFile) {
    this.messages = messages;
    this.isFile = isFile;
  }

  @Override
  public int[] write(Column encoded, Workspace workspace) throws IOException {
    long id = encoded.field().getDictionary().getId();
    Column values = Objects.requireNonNull(encoded.dictionary());
    State state = states.computeIfAbsent(id, _ -> new State());
    long changesBefore = changes;
    BodyEncoder body = encode(values, 0, values.count(), workspace);
    boolean innerChanged = changes != changesBefore;
    if (!innerChanged && values.count() == state.lastLength && body.buffers.equals(state.last)) {
      return state.moved;
    }
    changes++;
    if (isFile && state.lastLength >= 0) {
      state.moved = writeDeltas(encoded, state, workspace);
    } else {
      messages.writeDictionary(id, false, values.count(), body);
      state.size = values.count();
      for (int row = 0; isFile && row < values.count(); row++) {
        state.indexes.putIfAbsent(key(values, row), row);
      }
    }
    state.lastLength = values.count();
    state.last = new ArrayList<>();
    for (ByteBuffer buffer : body.buffers) {
      state.last.add(ByteBuffer.allocate(buffer.remaining()).put(buffer.duplicate()).flip());
    }
    return state.moved;
  }

  /// Writes each stretch of values that are new as one delta.
  private int[] writeDeltas(Column encoded, State state, Workspace workspace) throws IOException {
    Column values = Objects.requireNonNull(encoded.dictionary());
    int[] moved = new int[values.count()];
    int stretch = 0;
    for (int row = 0; row <= moved.length; row++) {
      if (row < moved.length) {
        Integer known = state.indexes.putIfAbsent(key(values, row), state.size);
        moved[row] = known == null ? state.size++ : known;
        if (known == null) {
          continue;
        }
      }
      if (stretch < row) {
        long id = encoded.field().getDictionary().getId();
        messages.writeDictionary(id, true, row - stretch, encode(values, stretch, row, workspace));
      }
      stretch = row + 1;
    }
    int bits = 8 * encoded.width() - (encoded.shape().isUnsigned() ? 0 : 1);
    if (bits < 31 && state.size > 1 << bits) {
      throw new IOException(
          "the dictionaries of `%s` have more than %d values together, too many for its indexes in"
                  .formatted(encoded.field().getName(), 1 << bits)
              + " one Arrow file; write an Arrow stream or Parquet");
    }
    return moved;
  }

  private BodyEncoder encode(Column values, int from, int to, Workspace workspace)
      throws IOException {
    BodyEncoder body = new BodyEncoder(this, workspace);
    body.add(values, from, to);
    return body;
  }

  /// Bytes that are equal for two rows of one type just when their values are.
  private static ByteBuffer key(Column values, int row) throws IOException {
    ByteArrayOutputStream key = new ByteArrayOutputStream();
    writeKey(values, row, new DataOutputStream(key));
    return ByteBuffer.wrap(key.toByteArray());
  }

  private static void writeKey(Column column, int row, DataOutputStream key) throws IOException {
    Layout layout = column.shape().layout();
    key.writeBoolean(column.isNull(row));
    if (column.isNull(row)) {
      return;
    }
    if (column.pointsElsewhere(row)) {
      key.write(layout.isUnion() ? column.unionMember(row) : 0);
      writeKey(column.target(row), column.targetRow(row), key);
    } else if (layout.isList()) {
      key.writeInt(column.end(row) - column.start(row));
      for (int element = column.start(row); element < column.end(row); element++) {
        writeKey(column.child(0), element, key);
      }
    } else if (layout == Layout.STRUCT) {
      for (Column member : column.children()) {
        writeKey(member, row, key);
      }
    } else if (layout == Layout.BITS) {
      key.writeBoolean(column.bool(row));
    } else {
      byte[] bytes = column.bytes(row);
      key.writeInt(bytes.length);
      key.write(bytes);
    }
  }
}
