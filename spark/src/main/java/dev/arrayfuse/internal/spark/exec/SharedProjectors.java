package dev.arrayfuse.internal.spark.exec;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.runtime.MarkingProjector;
import dev.arrayfuse.internal.spark.exec.FusedWork.Compilation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.UUID;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/// What this executor has compiled. The tasks of a node share one projector, and so its kernels.
final class SharedProjectors {
  /// An executor is not told when a stage ends, so the latest projectors wait for more tasks.
  private static final int MOST_IDLE = 8;

  private static final SequencedMap<UUID, Lease> LEASES = new LinkedHashMap<>();

  private SharedProjectors() {}

  /// Each task closes it once.
  static final class Lease implements AutoCloseable {
    private @Nullable Compilation compilation;
    private int users;

    /// Null if Spark must compute every row: a subquery's value, or a setting that was changed
    /// after planning, can make the expressions untranslatable.
    synchronized @Nullable MarkingProjector projector(NodeSpec spec) {
      if (compilation == null) {
        Options options = Options.defaults().withBackend(spec.backend());
        compilation = spec.work().compile(options, SQLConf.get());
        if (compilation instanceof FusedWork.Refused(String reason)) {
          Log.say("ArrayFuse leaves every row of a node to Spark: " + reason);
        }
      }
      return compilation instanceof FusedWork.Compiled(MarkingProjector projector)
          ? projector
          : null;
    }

    private synchronized void free() {
      if (compilation instanceof FusedWork.Compiled(MarkingProjector projector)) {
        projector.close();
      }
    }

    @Override
    public void close() {
      release(this).forEach(Lease::free);
    }
  }

  static synchronized Lease acquire(UUID id) {
    Lease lease = LEASES.computeIfAbsent(id, _ -> new Lease());
    LEASES.putLast(id, lease);
    lease.users++;
    return lease;
  }

  /// Returns those that have been evicted.
  private static synchronized List<Lease> release(Lease lease) {
    lease.users--;
    List<Lease> evicted =
        LEASES.reversed().values().stream()
            .filter(other -> other.users == 0)
            .skip(MOST_IDLE)
            .toList();
    LEASES.values().removeAll(evicted);
    return evicted;
  }
}
