package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.gpu.DeviceCopies.Copy;
import dev.arrayfuse.internal.gpu.DeviceCopies.Region;
import dev.arrayfuse.internal.gpu.InputSupply.Supply;
import dev.arrayfuse.internal.gpu.kernel.KernelPlan;
import dev.arrayfuse.internal.gpu.launch.DeviceBuffer;
import dev.arrayfuse.internal.hof.backend.Tally;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Storage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Where one batch has everything in its session's heap. First come the table of cells and the
/// small inputs, which go up in one transfer; then the other inputs, and what the kernels fill.
final class BatchHeap {
  /// Copying this much on the host takes about as long as starting a transfer.
  private static final long LARGEST_PACKED = 64 << 10;

  private static final long MOST_PACKED = 1 << 20;

  private final Session session;
  private final List<Supply> supplies;
  private final Map<Region, Long> starts = new HashMap<>();
  private final List<DeviceBuffer> kept = new ArrayList<>();
  private final long tableBytes;
  private final long packedBytes;

  /// The host's copy of the table, with room for the small inputs after it.
  private final long table;

  private long used;

  BatchHeap(Session session, int cells, List<Supply> supplies) {
    this.session = session;
    this.supplies = supplies;
    tableBytes = (long) cells * Long.BYTES;
    used = tableBytes;
    long packed = used;
    for (Region region :
        supplies.stream()
            .filter(supply -> supply.copy() == null)
            .map(Supply::region)
            .distinct()
            .sorted(Comparator.comparingLong(Region::bytes))
            .toList()) {
      if (region.bytes() <= LARGEST_PACKED && used < MOST_PACKED) {
        starts.put(region, used);
        used += Math.ceilDiv(region.bytes(), Long.BYTES) * Long.BYTES;
        packed = used;
      } else {
        starts.put(region, allocate(region.bytes()));
      }
    }
    packedBytes = packed;
    table = session.borrow(packedBytes);
    Native.fill(table, tableBytes, (byte) 0);
    supplies.forEach(this::describe);
  }

  private void describe(Supply supply) {
    long start =
        (supply.copy() == null ? start(supply.region()) : 0)
            + supply.buffer().address()
            - supply.region().address();
    if (supply.input().plain().storage() == Storage.BIT) {
      start =
          supply.buffer().isAllValid()
              ? KernelPlan.ABSENT
              : start * Byte.SIZE + supply.buffer().bitOffset();
    }
    set(supply.input().cell(), start);
    set(supply.input().sizeCell(), supply.size());
  }

  private long start(Region region) {
    return starts.getOrDefault(region, 0L);
  }

  /// Returns the start of a new region.
  long allocate(long bytes) {
    long start = used();
    used = start + bytes;
    return start;
  }

  long used() {
    return (used + Session.ALIGNMENT - 1) & -Session.ALIGNMENT;
  }

  /// Sends the table, and every input that the device does not have yet.
  void send(Tally tally) {
    Set<Region> sent = new HashSet<>();
    for (Supply supply : supplies) {
      Copy copy = supply.copy();
      Region region = supply.region();
      long before = session.bytesUp();
      boolean isPacked = false;
      if (copy != null) {
        kept.add(copy.use(region.address(), session));
      } else if (region.bytes() > 0 && sent.add(region)) {
        isPacked = start(region) < packedBytes;
        if (isPacked) {
          session.copy(region.address(), table + start(region), region.bytes());
        } else {
          session.upload(region.address(), session.heap(), start(region), region.bytes());
        }
      }
      Source.Input source = supply.input().plain();
      if ((isPacked || session.bytesUp() > before)
          && source.part() == Source.Part.VALUES
          && !source.path().isEmpty()) {
        tally.uploads().increment();
      }
    }
    session.upload(table, session.heap(), 0, packedBytes);
  }

  /// The buffers that the plan's kernel takes.
  List<DeviceBuffer> buffers() {
    List<DeviceBuffer> buffers = new ArrayList<>(List.of(session.heap()));
    int next = 0;
    for (Supply supply : supplies) {
      if (supply.input().hasOwnBuffer()) {
        buffers.add(supply.copy() == null ? session.heap() : kept.get(next++));
      }
    }
    return buffers;
  }

  void sendTable() {
    session.upload(table, session.heap(), 0, tableBytes);
  }

  /// Waits for the kernels, and for the cells that they have written.
  void fetchTable() {
    session.download(0, table, tableBytes);
    session.await();
  }

  long get(int cell) {
    return Native.getLong(table + (long) cell * Long.BYTES);
  }

  void set(int cell, long value) {
    Native.putLong(table + (long) cell * Long.BYTES, value);
  }
}
