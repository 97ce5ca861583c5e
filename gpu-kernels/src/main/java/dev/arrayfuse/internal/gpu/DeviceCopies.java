package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.gpu.launch.DeviceBuffer;
import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.hof.backend.Residency;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// The host memory of which a device keeps copies from batch to batch, within a budget.
final class DeviceCopies {
  private static final String BUDGET_PROPERTY = "arrayfuse.gpu.residentBytes";

  /// Some host memory that never changes.
  record Region(long address, long bytes) {}

  /// A buffer that is freed when its copy and the batches that read it have all let go.
  private final class Shared {
    private final DeviceBuffer buffer;
    private final AtomicInteger users = new AtomicInteger(1);

    Shared(long bytes) {
      buffer = launcher.newBuffer(bytes);
    }

    void release() {
      if (users.decrementAndGet() == 0) {
        launcher.free(buffer);
      }
    }
  }

  /// Room in the budget, which is filled on first use.
  final class Copy {
    private final long bytes;
    private @Nullable Shared filled;
    private boolean isClosed;

    private Copy(long bytes) {
      this.bytes = bytes;
    }

    long bytes() {
      return bytes;
    }

    /// The buffer, for as long as the session's batch.
    synchronized DeviceBuffer use(long address, Session session) {
      Shared shared = filled;
      if (shared != null) {
        shared.users.incrementAndGet();
        session.atEnd(shared::release);
        return shared.buffer;
      }
      shared = new Shared(bytes);
      session.atEnd(shared::release);
      session.upload(address, shared.buffer, 0, bytes);
      session.await();
      if (!isClosed) {
        shared.users.incrementAndGet();
        filled = shared;
      }
      return shared.buffer;
    }

    private synchronized void empty(boolean forGood) {
      isClosed |= forGood;
      if (filled != null) {
        filled.release();
        filled = null;
      }
    }

    void close() {
      empty(true);
      forget(this);
    }
  }

  private final Launcher launcher;
  private final Set<Copy> copies = new HashSet<>();
  private final Map<Residency, Map<Region, Copy>> residents = new HashMap<>();
  private long reservedBytes;

  DeviceCopies(Launcher launcher) {
    this.launcher = launcher;
  }

  private synchronized boolean hasRoom(long bytes) {
    return reservedBytes + bytes
        <= Long.getLong(BUDGET_PROPERTY, launcher.traits().memoryBytes() / 2);
  }

  synchronized boolean mayKeep(Residency residency, long bytes) {
    return residents.containsKey(residency) || hasRoom(bytes);
  }

  /// Null if there is no room.
  synchronized @Nullable Copy reserve(long bytes) {
    return hasRoom(bytes) && bytes <= launcher.traits().largestBuffer() ? add(bytes) : null;
  }

  /// Makes room for all of the regions or none, until the residency is closed.
  synchronized boolean reserve(Residency residency, Set<Region> regions) {
    Map<Region, Copy> known = residents.getOrDefault(residency, Map.of());
    List<Region> missing = regions.stream().filter(region -> !known.containsKey(region)).toList();
    if (missing.isEmpty()) {
      return true;
    }
    if (!hasRoom(missing.stream().mapToLong(Region::bytes).sum())
        || missing.stream().anyMatch(region -> region.bytes > launcher.traits().largestBuffer())
        || (known.isEmpty() && !residency.onClose(() -> remove(residency).forEach(Copy::close)))) {
      return false;
    }
    missing.forEach(
        region ->
            residents
                .computeIfAbsent(residency, _ -> new HashMap<>())
                .put(region, add(region.bytes)));
    return true;
  }

  synchronized @Nullable Copy find(Residency residency, Region region) {
    return residents.getOrDefault(residency, Map.of()).get(region);
  }

  /// After a failure nothing on the device is trusted. Each copy is filled again when it is next
  /// used.
  void emptyAll() {
    List<Copy> all;
    synchronized (this) {
      all = List.copyOf(copies);
    }
    all.forEach(copy -> copy.empty(false));
  }

  private Copy add(long bytes) {
    Copy copy = new Copy(bytes);
    copies.add(copy);
    reservedBytes += bytes;
    return copy;
  }

  private synchronized void forget(Copy copy) {
    reservedBytes -= copies.remove(copy) ? copy.bytes : 0;
  }

  private synchronized List<Copy> remove(Residency residency) {
    List<Copy> own = List.copyOf(residents.getOrDefault(residency, Map.of()).values());
    residents.remove(residency);
    return own;
  }
}
