package dev.arrayfuse.internal.cpu.text;

import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.expr.TextBuilder;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.hof.backend.Batch;
import dev.arrayfuse.internal.hof.ir.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/// The strings that one tile computes, side by side, so that a store takes them in one copy. A
/// finished string never moves, and the next tile writes over it while it is still in the cache.
public final class TextArena extends TextBuilder {
  private static final long FIRST_CHUNK = 1 << 10;

  /// Chunks double up to this size, beyond which each is as large as its string needs.
  private static final long LARGEST_DOUBLED = 64 << 20;

  private record Chunk(long address, long size) {}

  private final List<Chunk> chunks = new ArrayList<>();
  private final NativeText finished = new NativeText();

  @SuppressWarnings("NullAway.Init") // Set at the start of each run.
  private Batch batch;

  private int nextChunk;

  /// The string that is being built lies from `start` to `end`. A word fits at `limit`.
  private long start;

  private long end;
  private long limit;

  /// Starts a run, whose batch owns the memory.
  public void open(Batch newBatch) {
    batch = newBatch;
    chunks.clear();
    reset();
  }

  /// What must run first in each tile of the loop that the strings belong to.
  public Instruction resetting(Frame frame) {
    return new Instruction(frame, List.of()) {
      @Override
      protected void run() {
        reset();
      }
    };
  }

  private void reset() {
    nextChunk = 0;
    start = 0;
    end = 0;
    limit = -1;
  }

  /// Starts a string, and drops one that was not finished.
  public TextArena begin() {
    end = start;
    return this;
  }

  /// The address of that many bytes of garbage.
  long allocate(long bytes) {
    long address = begin().extend(bytes);
    start = end;
    return address;
  }

  /// The same bytes in native memory, where they may be already.
  public NativeText adopt(TextView text) {
    return text instanceof NativeText own ? own : begin().append(text, 0, text.length()).finish();
  }

  @Override
  public int length() {
    return Math.toIntExact(end - start);
  }

  @Override
  public TextArena appendWord(long word, int count) {
    Native.putLong(extend(Objects.checkIndex(count, Long.BYTES + 1)), word);
    return this;
  }

  @Override
  public TextArena append(TextView text, int from, int to) {
    Objects.checkFromToIndex(from, to, text.length());
    int count = to - from;
    if (count <= Long.BYTES) {
      return appendWord(text.wordAt(from), count);
    }
    long target = extend(count);
    if (text instanceof NativeText own) {
      Bytes.copy(own.address() + from, target, count);
    } else {
      Bytes.write((count == text.length() ? text.toText() : text.toText(from, to)).bytes(), target);
    }
    return this;
  }

  @Override
  public NativeText finish() {
    finished.moveTo(start, length());
    start = end;
    return finished;
  }

  /// Returns where the added bytes begin.
  private long extend(long bytes) {
    if (end + bytes > limit) {
      moveOn(bytes);
    }
    long target = end;
    end += bytes;
    return Native.bounded(target);
  }

  /// Takes the string so far to a chunk that has room for it to grow.
  private void moveOn(long bytes) {
    long written = end - start;
    long needed = written + bytes + Long.BYTES;
    while (nextChunk < chunks.size() && chunks.get(nextChunk).size() < needed) {
      nextChunk++;
    }
    if (nextChunk == chunks.size()) {
      long doubled =
          chunks.isEmpty() ? FIRST_CHUNK : Math.min(2 * chunks.getLast().size(), LARGEST_DOUBLED);
      long words = Math.ceilDiv(Math.max(needed + written, doubled), Long.BYTES);
      chunks.add(new Chunk(batch.temporary(Storage.I64).reserve(words), words * Long.BYTES));
    }
    Chunk chunk = chunks.get(nextChunk++);
    Native.copy(start, chunk.address(), written);
    start = chunk.address();
    end = start + written;
    limit = start + chunk.size() - Long.BYTES;
  }
}
