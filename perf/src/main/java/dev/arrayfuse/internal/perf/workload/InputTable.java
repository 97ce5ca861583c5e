package dev.arrayfuse.internal.perf.workload;

import dev.arrayfuse.io.Compression;
import dev.arrayfuse.io.Output;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/// A case's whole input, in memory.
public final class InputTable implements AutoCloseable {
  interface Filler {
    /// Fills an empty batch with the rows whose ids start at `first`.
    void fill(VectorSchemaRoot batch, long first, int rows);
  }

  private final Schema schema;
  private final List<Batch> batches = new ArrayList<>();
  private final List<Integer> partitionEnds = new ArrayList<>();

  private InputTable(Schema schema) {
    this.schema = schema;
  }

  static InputTable generate(
      Schema schema, int rows, Scale scale, Filler filler, BufferAllocator allocator) {
    InputTable table = new InputTable(schema);
    try {
      // Whole batches go to a partition, so that only the table's last one is short.
      for (long first = 0; first < rows; first += scale.batchRows()) {
        VectorSchemaRoot batch = VectorSchemaRoot.create(schema, allocator);
        table.batches.add(new Batch(batch, new MapDictionaryProvider()));
        filler.fill(batch, first, (int) Math.min(scale.batchRows(), rows - first));
      }
      return table.cut(scale.partitions());
    } catch (RuntimeException | Error e) {
      table.close();
      throw e;
    }
  }

  /// The reader's batches as they are, up to `rows` rows.
  public static InputTable read(
      ArrowReader reader, long rows, int partitions, BufferAllocator allocator) throws IOException {
    InputTable table = new InputTable(reader.getVectorSchemaRoot().getSchema());
    try {
      for (long left = rows; left > 0 && reader.loadNextBatch(); ) {
        VectorSchemaRoot batch = reader.getVectorSchemaRoot();
        int count = (int) Math.min(left, batch.getRowCount());
        if (count > 0) {
          table.batches.add(Batch.sharing(batch, count, reader, allocator));
        }
        left -= count;
      }
      return table.cut(partitions);
    } catch (IOException | RuntimeException | Error e) {
      table.close();
      throw e;
    }
  }

  /// The same rows with every string as an index into one dictionary for its column, as a Parquet
  /// file has it.
  InputTable encoded(BufferAllocator allocator) {
    StringDictionaries dictionaries = new StringDictionaries(schema);
    InputTable table = new InputTable(dictionaries.schema());
    try (InputTable plain = this) {
      batches.forEach(batch -> dictionaries.learn(batch.root()));
      batches.forEach(batch -> table.batches.add(dictionaries.encode(batch.root(), allocator)));
      return table.cut(plain.partitionEnds.size());
    } catch (RuntimeException | Error e) {
      table.close();
      throw e;
    }
  }

  private InputTable cut(int partitions) {
    int count = Math.min(partitions, batches.size());
    for (long i = 1; i <= count; i++) {
      partitionEnds.add((int) (i * batches.size() / count));
    }
    return this;
  }

  public Schema schema() {
    return schema;
  }

  /// Those of the first batch, for compiling. The table must have a row.
  public DictionaryProvider dictionaries() {
    return batches.getFirst().dictionaries();
  }

  /// None is empty.
  public List<Batch> batches() {
    return batches;
  }

  /// No more than there are batches.
  public List<List<Batch>> partitions() {
    List<List<Batch>> partitions = new ArrayList<>();
    int from = 0;
    for (int to : partitionEnds) {
      partitions.add(batches.subList(from, to));
      from = to;
    }
    return partitions;
  }

  public long rows() {
    return batches.stream().mapToLong(batch -> batch.root().getRowCount()).sum();
  }

  /// Writes one uncompressed Parquet file for each partition, from which a peer can load its own
  /// copy. The files' names sort in the order of the rows.
  public List<Path> writeParquet(Path folder) {
    List<Path> files = new ArrayList<>();
    for (List<Batch> partition : partitions()) {
      Path file = folder.resolve("part-%09d.parquet".formatted(files.size()));
      try (Output output =
          Output.to(file).compression(Compression.NONE).open(schema, dictionaries())) {
        partition.forEach(batch -> output.write(batch.root(), batch.dictionaries()));
        output.commit();
      }
      files.add(file);
    }
    return files;
  }

  @Override
  public void close() {
    batches.forEach(Batch::close);
  }
}
