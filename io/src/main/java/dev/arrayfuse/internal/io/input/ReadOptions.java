package dev.arrayfuse.internal.io.input;

import dev.arrayfuse.internal.io.Workers;
import dev.arrayfuse.io.BadRecord;
import java.time.ZoneId;
import java.util.function.Consumer;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// What the caller chose for an input. [dev.arrayfuse.io.Input.Builder] documents each.
public record ReadOptions(
    @Nullable Schema schema,
    ZoneId zone,
    boolean allowsMissingEnd,
    Workers workers,
    boolean mayGuess,
    @Nullable Consumer<BadRecord> rejects) {
  boolean skipsBadRecords() {
    return rejects != null;
  }
}
