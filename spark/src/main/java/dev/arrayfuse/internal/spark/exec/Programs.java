package dev.arrayfuse.internal.spark.exec;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.runtime.MarkingProjector;
import dev.arrayfuse.internal.spark.exec.Workload.Compilation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.UUID;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/// What this executor has compiled. The tasks of a node share one program, and so its kernels.
final class Programs {
  /// An executor is not told when a stage ends, so the latest programs wait for more tasks.
  private static final int MOST_IDLE = 8;

  private static final SequencedMap<UUID, Program> PROGRAMS = new LinkedHashMap<>();

  private Programs() {}

  /// Each task closes it once.
  static final class Program implements AutoCloseable {
    private @Nullable Compilation compilation;
    private int users;

    /// Null if Spark must compute every row: a subquery's value, or a setting that was changed
    /// after planning, can make the expressions untranslatable.
    synchronized @Nullable MarkingProjector projector(Recipe recipe) {
      if (compilation == null) {
        Options options = Options.defaults().withBackend(recipe.backend());
        compilation = recipe.workload().compile(options, SQLConf.get());
        if (compilation instanceof Workload.Refused(String reason)) {
          Log.say("ArrayFuse leaves every row of a node to Spark: " + reason);
        }
      }
      return compilation instanceof Workload.Compiled(MarkingProjector projector)
          ? projector
          : null;
    }

    private synchronized void free() {
      if (compilation instanceof Workload.Compiled(MarkingProjector projector)) {
        projector.close();
      }
    }

    @Override
    public void close() {
      release(this).forEach(Program::free);
    }
  }

  static synchronized Program acquire(UUID id) {
    Program program = PROGRAMS.computeIfAbsent(id, _ -> new Program());
    PROGRAMS.putLast(id, program);
    program.users++;
    return program;
  }

  /// Returns the programs that have been evicted.
  private static synchronized List<Program> release(Program program) {
    program.users--;
    List<Program> evicted =
        PROGRAMS.reversed().values().stream()
            .filter(other -> other.users == 0)
            .skip(MOST_IDLE)
            .toList();
    PROGRAMS.values().removeAll(evicted);
    return evicted;
  }
}
