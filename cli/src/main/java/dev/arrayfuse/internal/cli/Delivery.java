package dev.arrayfuse.internal.cli;

import dev.arrayfuse.internal.io.input.Skips;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.io.ipc.IpcWriter;
import dev.arrayfuse.io.FileException;
import dev.arrayfuse.io.Input;
import dev.arrayfuse.io.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Streams one run's results to the output, and its failed rows to the rejects. Closing it discards
/// the files unless both are whole.
final class Delivery implements AutoCloseable {
  private final OutputFlags flags;
  private final Console console;
  private @Nullable Output output;
  private @Nullable Output rejects;
  private @Nullable ArrowReader results;
  private long written;
  private long rejected;

  Delivery(OutputFlags flags, Console console) {
    this.flags = flags;
    this.console = console;
  }

  /// Returns the summary.
  String deliver(
      Projector projector, PrunedReader reader,
      Input input,
      Progress progress,
      BufferAllocator allocator)
      throws IOException {
    DictionaryProvider types = input.dictionaries();
    Output opened = open(flags.resultBuilder(console), projector.outputSchema(), types);
    output = opened;
    Path rejectFile = flags.rejects().orElse(null);
    if (rejectFile != null) {
      rejects =
          open(OutputFlags.rejectBuilder(rejectFile, console), projector.rejectSchema(), types);
      projector = projector.withRejects(this::reject);
    }
    if (Console.isStandard(flags.target()) && !flags.isTable()) {
      progress.yieldToOutput();
    }
    try (ArrowReader stream = projector.stream(reader, allocator)) {
      results = stream;
      copy(stream, opened);
      progress.close();
      withRejects(Output::finish);
      opened.commit();
    } catch (FileException e) {
      if (Failure.of(e).isBrokenPipe()) {
        // Like a limit, this ends the run early and well.
        withRejects(Output::commit);
      }
      throw e;
    }
    withRejects(Output::commit);
    return summary(input, reader.source().skips(), progress);
  }

  private static Output open(Output.Builder builder, Schema schema, DictionaryProvider types) {
    return Failure.blamingCommand(() -> builder.open(schema, types));
  }

  /// A full table ends the reading, unless the rest of the input may hold rejects.
  private void copy(ArrowReader stream, Output target) throws IOException {
    written = target.writeAll(stream, flags.limit());
    while (rejects != null && target.isFull() && written < flags.limit() && stream.loadNextBatch()) {
      written += Math.min(stream.getVectorSchemaRoot().getRowCount(), flags.limit() - written);
    }
  }

private void reject(VectorSchemaRoot batch) {
    withRejects(target -> target.write(batch, Objects.requireNonNull(results)));
    rejected += batch.getRowCount();
  }

  /// Rejects that nobody reads are lost rows, so here a closed pipe is a failure.
  private void withRejects(Consumer<Output> action) {
    try {
      if (rejects != null) {
        action.accept(rejects);
      }
    } catch (FileException e) {
      throw Failure.of(e).isBrokenPipe()
          ? Failure.failedRun("FAILED_WRITE_FILE", "Cannot write the rejects: their reader left.")
          : e;
    }
  }

  private String summary(Input input, Skips skips, Progress progress) {
    StringBuilder line = new StringBuilder();
    if (flags.isTable() && Console.isStandard(flags.target())) {
      line.append("Showed ").append(Figures.count(Math.min(written, flags.tableRows()), "row"));
    } else {
      long rows = flags.isTable() ? Math.min(written, flags.tableRows()) : written;
      line.append("Wrote ").append(Figures.count(rows, "row"));
      line.append(" to ").append(OutputFlags.nameOf(flags.target()));
    }
    flags
        .rejects()
        .ifPresent(
            file ->
                line.append(" and sent ")
                    .append(Figures.count(rejected, "rejected row"))
                    .append(" to ")
                    .append(OutputFlags.nameOf(file)));
    if (!input.emptyFiles().isEmpty()) {
      line.append("; skipped ").append(Figures.count(input.emptyFiles().size(), "empty file"));
    }
    skips.describe().ifPresent(skipped -> line.append("; --where skipped ").append(skipped));
    return "%s; read %s in %s."
        .formatted(line, Figures.count(progress.done(), "row"), Figures.time(progress.seconds()));
  }

  @Override
  public void close() {
    if (output != null) {
      output.close();
    } else if (flags.pipesArrow(console)) {
      abandonStandardOutput();
    }
    if (rejects != null) {
      rejects.close();
    }
  }

  /// A reader that is given a schema would take a stream of no bytes for one of no rows.
  private void abandonStandardOutput() {
    try {
      console.out().write(IpcWriter.abandonment());
      console.out().flush();
    } catch (IOException _) {
      // Nobody reads it, and this must not hide the error that came first.
    }
  }
}
