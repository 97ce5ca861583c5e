package dev.arrayfuse.internal.cpu.lanes;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Cells;
import dev.arrayfuse.internal.hof.backend.RowBlocks;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Storage;

/// A value for each row of a tile, with room before and after them to fill whole blocks. A `BOOL`
/// is an `int`.
///
/// @param first the address of the first row's
record RowValues(Storage storage, long first) {
  /// Copies a register's.
  static RowValues of(Register register, int rows, long memory, int shift) {
    Storage storage = register.lane == Lane.BOOL ? Storage.I32 : register.lane.storage();
    RowValues values = new RowValues(storage, memory + storage.bytes(shift));
    // Garbage in the idle lanes could be subnormal, which is slow.
    Native.fill(memory, storage.bytes(shift), (byte) 0);
    Native.fill(values.first + storage.bytes(rows), storage.bytes(2L * RowBlocks.ROWS), (byte) 0);
    Cells.copy(register.lane.storage(), register.dense(), storage, values.first, rows);
    return values;
  }

  void set(int row, long bits) {
    Cells.put(storage, first, row, bits);
  }

  void copyTo(Register register, int rows) {
    Cells.copy(storage, first, register.lane.storage(), register.allocate(), rows);
    register.settle();
  }
}
