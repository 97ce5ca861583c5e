package dev.arrayfuse.internal.io.output;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.BatchWriter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Sends each row to a file in its partition's folder, in order. Rows are held back and written in
/// rounds, a partition at a time, so that they may come in any mix.
public final class PartitionWriter implements BatchWriter {
  private static final long ROUND_BYTES = 64 << 20;

  /// Past these, a partition gets a new file in each round.
  private static final int MOST_OPEN_FILES = 64;

  /// What a [Run] takes on the heap.
  private static final long RUN_BYTES = 128;

  public interface Opener {
    BatchWriter open(OutputStream out) throws IOException;
  }

  /// Some rows of one partition.
  private record Run(List<Column> columns, int from, int count) {}

  private record OpenFile(FileChannel channel, OutputStream stream, BatchWriter writer) {}

  private final PendingFolder folder;
  private final PartitionKeys keys;
  private final String suffix;
  private final Opener opener;
  private final Workspace memory = Workspace.uncharged();
  private final Map<String, List<Run>> held = new LinkedHashMap<>();
  private final Map<String, OpenFile> open = new HashMap<>();
  private long heldBytes;
  private int round;

  /// @param suffix ends the name of each file
  public PartitionWriter(PendingFolder folder, PartitionKeys keys, String suffix, Opener opener) {
    this.folder = folder;
    this.keys = keys;
    this.suffix = suffix;
    this.opener = opener;
  }

  @Override
  public void write(Batch batch) throws IOException {
    Map<String, List<Integer>> partitions = new LinkedHashMap<>();
    String[] folders = keys.folders(batch);
    for (int row = 0; row < folders.length; row++) {
      partitions.computeIfAbsent(folders[row], _ -> new ArrayList<>()).add(row);
    }
    Selection.Builder order = new Selection.Builder(batch.rows(), memory);
    partitions.values().forEach(rows -> rows.forEach(row -> order.add(row, 1)));
    List<Column> sorted =
        select(
            keys.others(batch.columns()),
            order.build(),
            new Copier(memory, Copier.Sharing.NOTHING));
    int from = 0;
    for (Map.Entry<String, List<Integer>> partition : partitions.entrySet()) {
      held.computeIfAbsent(partition.getKey(), _ -> new ArrayList<>())
          .add(new Run(sorted, from, partition.getValue().size()));
      from += partition.getValue().size();
    }
    heldBytes += RUN_BYTES * partitions.size();
    if (heldBytes + memory.bytes() > ROUND_BYTES) {
      writeRound();
    }
  }

  private static List<Column> select(List<Column> columns, Selection rows, Copier copier) {
    return columns.stream().map(column -> copier.select(column, rows)).toList();
  }

  private void writeRound() throws IOException {
    boolean isCrowded = open.size() + held.size() > MOST_OPEN_FILES;
    for (String partition : List.copyOf(open.keySet())) {
      if (isCrowded && !held.containsKey(partition)) {
        end(partition);
      }
    }
    for (Map.Entry<String, List<Run>> partition : held.entrySet()) {
      BatchWriter writer = writerOf(partition.getKey());
      for (Run run : partition.getValue()) {
        try (Workspace brief = Workspace.uncharged()) {
          writer.write(
              new Batch(
                  run.count,
                  select(
                      run.columns,
                      Selection.range(run.from, run.count),
                      new Copier(brief, Copier.Sharing.NOTHING))));
        }
      }
      if (open.size() == MOST_OPEN_FILES) {
        end(partition.getKey());
      } else {
        writer.releaseMemory();
      }
    }
    held.clear();
    memory.close();
    heldBytes = 0;
    round++;
  }

  private BatchWriter writerOf(String partition) throws IOException {
    OpenFile file = open.get(partition);
    if (file == null) {
      FileChannel channel = folder.create(partition, round, suffix);
      try {
        OutputStream stream = new BufferedOutputStream(Channels.newOutputStream(channel));
        file = new OpenFile(channel, stream, opener.open(stream));
      } catch (IOException | RuntimeException | Error e) {
        channel.close();
        throw e;
      }
      open.put(partition, file);
    }
    return file.writer;
  }

  private void end(String partition) throws IOException {
    OpenFile file = Objects.requireNonNull(open.remove(partition));
    try (FileChannel channel = file.channel;
        BatchWriter writer = file.writer) {
      writer.finish();
      file.stream.flush();
      channel.force(true);
    }
  }

  @Override
  public void finish() throws IOException {
    writeRound();
    for (String partition : List.copyOf(open.keySet())) {
      end(partition);
    }
  }

  @Override
  public void close() {
    for (OpenFile file : open.values()) {
      try (FileChannel _ = file.channel) {
        file.writer.close();
      } catch (IOException _) {
        // The file is being thrown away because of an error that this must not hide.
      }
    }
    open.clear();
    memory.close();
  }
}
