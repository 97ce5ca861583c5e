package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.columnar.InputBuffer;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.hof.backend.Batch;
import dev.arrayfuse.internal.hof.backend.OutputBuffer;
import dev.arrayfuse.internal.hof.backend.Tally;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Storage;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/// A batch whose values are given and taken as the IR encodes constants.
final class LongBatch implements Batch, AutoCloseable {
  private static final int BIT_OFFSET = 3;

  private final Arena arena = Arena.ofShared();
  private final int rows;
  private final List<InputBuffer> inputs = new ArrayList<>();
  private final List<Result> results = new ArrayList<>();
  private final Tally tally = new Tally();

  /// @param data one for each of the program's inputs; null for a validity with no nulls
  LongBatch(Program program, int rows, List<long[]> data) {
    this.rows = rows;
    for (int i = 0; i < data.size(); i++) {
      inputs.add(encode(program.inputs().get(i), data.get(i)));
    }
    program.results().forEach(store -> results.add(new Result(store.storage())));
  }

  long[] values(int result) {
    return results.get(result).values;
  }

  @Override
  public int rows() {
    return rows;
  }

  @Override
  public InputBuffer input(int index) {
    return inputs.get(index);
  }

  @Override
  public OutputBuffer result(int index) {
    return results.get(index);
  }

  @Override
  public OutputBuffer temporary(Storage storage) {
    return new Result(storage);
  }

  @Override
  public Tally tally() {
    return tally;
  }

  @Override
  public void close() {
    arena.close();
  }

  private InputBuffer encode(Source.Input input, long[] values) {
    if (values == null) {
      return new InputBuffer(0, 0, Integer.MAX_VALUE, 0);
    }
    Storage storage = input.storage();
    long address = arena.allocate(storage.bytes(values.length) + 1).address();
    for (int i = 0; i < values.length; i++) {
      switch (storage.bits()) {
        case 1 -> Native.putBit(address, BIT_OFFSET + (long) i, values[i] != 0);
        case 32 -> Native.putInt(address + 4L * i, (int) values[i]);
        default -> Native.putLong(address + 8L * i, values[i]);
      }
    }
    return new InputBuffer(
        address,
        storage == Storage.BIT ? BIT_OFFSET : 0,
        values.length,
        input.part() == Source.Part.LENGTHS ? Arrays.stream(values).sum() : 0);
  }

  private final class Result implements OutputBuffer {
    private final Storage storage;
    private long address;
    private long capacity;
    private long[] values;

    Result(Storage storage) {
      this.storage = storage;
    }

    @Override
    public long reserve(long count) {
      capacity = count;
      address = arena.allocate(storage.bytes(count) + Long.BYTES).fill((byte) 0x5A).address();
      return address;
    }

    @Override
    public long capacity() {
      return capacity;
    }

    @Override
    public void finish(long count) {
      values = LongStream.range(0, count).map(this::get).toArray();
    }

    private long get(long i) {
      return switch (storage.bits()) {
        case 1 -> Native.getBit(address, i) ? 1 : 0;
        case 32 -> Native.getInt(address + 4 * i);
        default -> Native.getLong(address + 8 * i);
      };
    }
  }
}
