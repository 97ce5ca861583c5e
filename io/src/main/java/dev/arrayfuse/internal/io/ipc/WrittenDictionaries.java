package dev.arrayfuse.internal.io.ipc;

import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.column.Column;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
  public int[] write(Column encoded) throws IOException {
    long id = encoded.field().getDictionary().getId();
    Column values = encoded.child(0);
    State state = states.computeIfAbsent(id, _ -> new State());
    long changesBefore = changes;
    BodyEncoder body = encode(values, 0, values.length());
    boolean innerChanged = changes != changesBefore;
    if (!innerChanged && values.length() == state.lastLength && body.buffers.equals(state.last)) {
      return state.moved;
    }
    changes++;
    if (isFile && state.lastLength >= 0) {
      state.moved = writeDeltas(encoded, state);
    } else {
      messages.writeDictionary(id, false, values.length(), body);
      state.size = values.length();
      for (int row = 0; isFile && row < values.length(); row++) {
        state.indexes.putIfAbsent(key(values, row), row);
      }
    }
    state.lastLength = values.length();
    state.last = new ArrayList<>();
    for (ByteBuffer buffer : body.buffers) {
      state.last.add(ByteBuffer.allocate(buffer.remaining()).put(buffer.duplicate()).flip());
    }
    return state.moved;
  }

  /// Writes each stretch of values that are new as one delta.
  private int[] writeDeltas(Column encoded, State state) throws IOException {
    Column values = encoded.child(0);
    int[] moved = new int[values.length()];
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
        messages.writeDictionary(id, true, row - stretch, encode(values, stretch, row));
      }
      stretch = row + 1;
    }
    int bits = 8 * encoded.width() - (encoded.isUnsigned() ? 0 : 1);
    if (bits < 31 && state.size > 1 << bits) {
      throw new IOException(
          "the dictionaries of `%s` have more than %d values together, too many for its indexes in"
                  .formatted(encoded.field().getName(), 1 << bits)
              + " one Arrow file; write an Arrow stream or Parquet");
    }
    return moved;
  }

  private BodyEncoder encode(Column values, int from, int to) throws IOException {
    BodyEncoder body = new BodyEncoder(this);
    body.add(values, from, to);
    return body;
  }

  private static ByteBuffer key(Column values, int row) {
    Bytes key = new Bytes();
    values.writeKey(row, key);
    return ByteBuffer.wrap(Arrays.copyOf(key.array(), key.size()));
  }
}
