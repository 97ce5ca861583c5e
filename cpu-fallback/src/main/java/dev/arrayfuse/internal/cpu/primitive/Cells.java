package dev.arrayfuse.internal.cpu.primitive;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.hof.ir.Storage;

/// One value of a buffer, encoded as an IR constant is.
public final class Cells {
  private Cells() {}

  public static long get(Storage storage, long address, long index) {
    return switch (storage) {
      case BIT -> Native.getBit(address, index) ? 1 : 0;
      case I8 -> Native.getByte(address + index);
      case I16 -> Native.getShort(address + index * Short.BYTES);
      case I32, F32 -> Native.getInt(address + index * Integer.BYTES);
      case I64, F64 -> Native.getLong(address + index * Long.BYTES);
    };
  }

  public static void put(Storage storage, long address, long index, long bits) {
    switch (storage) {
      case BIT -> Native.putBit(address, index, bits != 0);
      case I8 -> Native.putByte(address + index, (byte) bits);
      case I16 -> Native.putShort(address + index * Short.BYTES, (short) bits);
      case I32, F32 -> Native.putInt(address + index * Integer.BYTES, (int) bits);
      case I64, F64 -> Native.putLong(address + index * Long.BYTES, bits);
    }
  }

  /// Copies numbers between a storage and its lane's, in either direction.
  public static void copy(Storage from, long source, Storage to, long target, int count) {
    if (from == to && count > 8) {
      Native.copy(source, target, from.bytes(count));
      return;
    }
    for (int i = 0; i < count; i++) {
      put(to, target, i, get(from, source, i));
    }
  }
}
