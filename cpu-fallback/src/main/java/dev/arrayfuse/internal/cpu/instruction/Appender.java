package dev.arrayfuse.internal.cpu.instruction;

import dev.arrayfuse.internal.columnar.memory.Bits;
import dev.arrayfuse.internal.hof.backend.OutputBuffer;
import dev.arrayfuse.internal.hof.ir.Storage;

/// The end of a store's buffer.
public final class Appender {
  public final Storage storage;

  @SuppressWarnings("NullAway.Init") // Set at the start of each run.
  private OutputBuffer buffer;

  private final Window contents;
  private boolean isReadBack;
  private long address;
  private long capacity;

  /// How many of the last bits are true but not yet written: one long fill is cheaper than one for
  /// each tile.
  private long owedOnes;

  public Appender(Storage storage) {
    this.storage = storage;
    contents = new Window(storage);
  }

  /// What has been appended so far.
  Window readBack() {
    isReadBack = true;
    return contents;
  }

  public void open(OutputBuffer output, long expected) {
    buffer = output;
    address = buffer.reserve(expected);
    setCount(0);
    capacity = buffer.capacity();
    owedOnes = 0;
  }

  public boolean hasRoom(long count) {
    return contents.count() + count <= capacity;
  }

  /// The address of the next number.
  public long end() {
    return contents.address(contents.count());
  }

  /// Adds `count` numbers, and returns the address at which the caller writes them, if it has not
  /// done so already.
  public long extend(int count) {
    if (!hasRoom(count)) {
      long needed = contents.count() + count;
      address = buffer.reserve(Math.max(needed, Math.min(2 * capacity, Integer.MAX_VALUE)));
      capacity = buffer.capacity();
    }
    long position = contents.count();
    setCount(position + count);
    return contents.address(position);
  }

  public void appendBits(long mask, int count) {
    payOnes();
    long position = contents.count();
    extend(count);
    Bits.copy(mask, 0, address, position, count);
  }

  public void appendOnes(int count) {
    extend(count);
    owedOnes += count;
    if (isReadBack) {
      payOnes();
    }
  }

  void finish() {
    payOnes();
    buffer.finish(contents.count());
  }

  private void setCount(long count) {
    contents.set(address, 0, count, count);
  }

  private void payOnes() {
    if (owedOnes > 0) {
      Bits.fill(address, contents.count() - owedOnes, owedOnes, true);
      owedOnes = 0;
    }
  }
}
