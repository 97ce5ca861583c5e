package dev.arrayfuse.internal.cli;

import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.io.input.Skips;
import dev.arrayfuse.internal.io.ipc.IpcWriter;
import dev.arrayfuse.io.BadRecord;
import dev.arrayfuse.io.FileException;
import dev.arrayfuse.io.Input;
import dev.arrayfuse.io.Output;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/// Streams one run's results to the output, and its failed rows to the rejects. Closing it discards
/// the files unless both are whole.
final class Delivery implements AutoCloseable {
  private final OutputFlags flags;
  private final Console console;
  private final BufferAllocator allocator;
  private @Nullable Output output;
  private @Nullable Rejects rejects;
  private @Nullable ArrowReader results;
  private long written;

  Delivery(OutputFlags flags, Console console, BufferAllocator allocator) {
    this.flags = flags;
    this.console = console;
    this.allocator = allocator;
  }

  /// Returns the summary.
  String deliver(
      Projector projector, Options options, PrunedReader reader, Input input, Progress progress)
      throws IOException {
    DictionaryProvider types = input.dictionaries();
    Output opened =
        Failure.blamingCommand(
            () -> flags.resultBuilder(console, options).open(projector.outputSchema(), types));
    output = opened;
    Optional<Rejects> failed =
        flags
            .rejects()
            .map(
                file ->
                    new Rejects(
                        OutputFlags.rejectBuilder(file, console),
                        projector.rejectSchema(),
                        input.hasText(),
                        types,
                        allocator));
    rejects = failed.orElse(null);
    Projector rejecting =
        failed
            .map(
                file ->
                    projector.withRejects(
                        batch -> file.add(batch, Objects.requireNonNull(results))))
            .orElse(projector);
    if (Console.isStandard(flags.target()) && !flags.isTable()) {
      progress.yieldToOutput();
    }
    try (ArrowReader stream = rejecting.stream(reader, allocator)) {
      results = stream;
      copy(stream, opened);
      progress.close();
      failed.ifPresent(Rejects::finish);
      opened.commit();
    } catch (FileException e) {
      if (Failure.of(e).isBrokenPipe()) {
        // Like a limit, this ends the run early and well.
        failed.ifPresent(Rejects::commit);
      }
      throw e;
    }
    failed.ifPresent(Rejects::commit);
    return summary(input, reader.source().skips(), progress);
  }

  void reject(BadRecord record) {
    Objects.requireNonNull(rejects).add(record);
  }

  /// A full table ends the reading, unless the rest of the input may hold rejects.
  private void copy(ArrowReader stream, Output target) throws IOException {
    written = target.writeAll(stream, flags.limit());
    while (rejects != null
        && target.isFull()
        && written < flags.limit()
        && stream.loadNextBatch()) {
      written += Math.min(stream.getVectorSchemaRoot().getRowCount(), flags.limit() - written);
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
                    .append(Figures.count(Objects.requireNonNull(rejects).count(), "rejected row"))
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
