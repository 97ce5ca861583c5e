package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.hof.hash.Ranker;
import dev.arrayfuse.internal.hof.memory.Native;
import java.util.List;

/// Reads an order at each position.
final class Ranked extends Instruction {
  private final Register out;
  private final Register order;
  private final Register rank;

  Ranked(Frame frame, Register out, Register order, Register rank) {
    super(frame, List.of(order, rank, out));
    this.out = out;
    this.order = order;
    this.rank = rank;
  }

  @Override
  void run() {
    long orders = order.dense();
    long ranks = rank.dense();
    long indexes = out.allocate();
    for (int i = 0, count = frame.tile.size; i < count; i++) {
      int index = Ranker.at(Native.getLong(orders + 8L * i), Native.getInt(ranks + 4L * i));
      Native.putInt(indexes + 4L * i, index);
    }
    out.settle();
  }
}
