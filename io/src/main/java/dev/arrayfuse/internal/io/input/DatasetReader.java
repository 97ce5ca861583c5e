package dev.arrayfuse.internal.io.input;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Dictionaries;
import dev.arrayfuse.internal.columnar.LoadedRoot;
import dev.arrayfuse.internal.columnar.Vectors;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.columnar.scan.ColumnSource;
import dev.arrayfuse.internal.columnar.scan.Demand;
import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.Workers;
import dev.arrayfuse.io.FileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.DictionaryUtility;
import org.jspecify.annotations.Nullable;

/// Some columns of a dataset, as Arrow's vectors. No batch is empty.
public final class DatasetReader extends ArrowReader implements ColumnSource {
  private final Dataset dataset;
  private final List<Field> fields;
  private final LoadedRoot root;
  private final Map<Long, Dictionary> current = new HashMap<>();

  /// What each dictionary was last loaded from, so that one that has not changed is left alone.
  private final Map<Long, Column> loaded = new HashMap<>();

  private final long totalBytes;
  private PartReader.Opener opener;
  private SplitWindow window;
  private boolean started;
  private volatile double progress;
  private @Nullable FileException failure;
  private boolean ended;
  private boolean closed;

  public DatasetReader(Dataset dataset, List<Field> fields, BufferAllocator allocator) {
    super(allocator);
    this.dataset = dataset;
    this.fields = fields;
    this.opener = new PartReader.Opener(dataset, fields, Demand.ALL, allocator);
    this.window = new SplitWindow(opener, dataset.workers());
    this.totalBytes = dataset.parts().stream().mapToLong(part -> Math.max(0, part.size())).sum();
    List<Field> indexed = new ArrayList<>();
    List<FieldVector> vectors = new ArrayList<>();
    try {
      for (Field field : fields) {
        indexed.add(DictionaryUtility.toMemoryFormat(field, allocator, current));
        vectors.add(indexed.getLast().createVector(allocator));
      }
    } catch (RuntimeException e) {
      vectors.forEach(FieldVector::close);
      throw Condition.readFailure(dataset.name(), e);
    }
    this.root = new LoadedRoot(new Schema(indexed, dataset.schema().getCustomMetadata()), vectors);
  }

  @Override
  public void narrow(Demand demand) {
    if (!started) {
      opener = new PartReader.Opener(dataset, fields, demand, allocator);
      window = new SplitWindow(opener, dataset.workers());
    }
  }

  /// What has been left unread so far.
  public Skips skips() {
    return opener.skips();
  }

  /// What would be left unread. It takes the place of reading.
  public Skips planSkips() {
    for (Part part : dataset.parts()) {
      try (part) {
        if (!opener.excludes(part) && part.knownRows() > 0) {
          var _ = opener.open(part, Workers.CALLER);
        }
      } catch (IOException | RuntimeException e) {
        throw Condition.readFailure(part.name(), e);
      }
    }
    return skips();
  }

  @Override
  public boolean loadNextBatch() {
    ColumnSource.Batch next = nextColumns();
    if (next == null) {
      return false;
    }
    try (Workspace _ = next.memory()) {
      for (int i = 0; i < fields.size(); i++) {
        load(next.columns().get(i), root.getVector(i));
      }
    } catch (RuntimeException e) {
      throw fail(Condition.readFailure(window.currentPart().name(), e));
    }
    root.setLoadedRowCount(next.rows());
    return true;
  }

  @Override
  public ColumnSource.@Nullable Batch nextColumns() {
    if (closed) {
      throw new IllegalStateException("The reader is closed");
    }
    if (failure != null) {
      throw failure;
    }
    started = true;
    root.clear();
    try {
      return next();
    } catch (FileException e) {
      throw fail(e);
    }
  }

  private FileException fail(FileException e) {
    failure = e;
    root.clear();
    window.close();
    return e;
  }

  private ColumnSource.@Nullable Batch next() {
    long skipped = 0;
    for (PendingSplit.Decoded next = window.next(); next != null; next = window.next()) {
      progress = Math.min(1, window.bytesRead() / Math.max(1, totalBytes));
      skipped += next.batch().skippedRows();
      try {
        next.batch().bad().forEach(dataset::reject);
      } catch (RuntimeException | Error e) {
        next.memory().close();
        throw e;
      }
      if (next.batch().rows() > 0) {
        return new ColumnSource.Batch(
            next.batch().columns(), next.batch().rows(), skipped, next.memory());
      }
      next.memory().close();
    }
    progress = 1;
    ended = true;
    return null;
  }

  private void load(Column column, FieldVector vector) {
    Vectors.load(column, vector, allocator);
    loadDictionaries(column, vector);
  }

  @SuppressWarnings("ReferenceEquality") // A reader makes a new column when a dictionary changes.
  private void loadDictionaries(Column column, FieldVector vector) {
    Column values = column.dictionary();
    if (values != null && !Dictionaries.isEncoded(column)) {
      long id = vector.getField().getDictionary().getId();
      Dictionary dictionary = current.get(id);
      if (dictionary != null && loaded.put(id, values) != values) {
        load(values, dictionary.getVector());
      }
    }
    for (int i = 0; i < column.children().size(); i++) {
      loadDictionaries(column.child(i), vector.getChildrenFromFields().get(i));
    }
  }

  public boolean hasEnded() {
    return ended;
  }

  public double progress() {
    return progress;
  }

  @Override
  public VectorSchemaRoot getVectorSchemaRoot() {
    return root;
  }

  @Override
  public @Nullable Dictionary lookup(long id) {
    return current.get(id);
  }

  @Override
  public Set<Long> getDictionaryIds() {
    return getDictionaryVectors().keySet();
  }

  @Override
  public Map<Long, Dictionary> getDictionaryVectors() {
    return Collections.unmodifiableMap(current);
  }

  @Override
  public long bytesRead() {
    return (long) (progress * totalBytes);
  }

  @Override
  protected Schema readSchema() {
    return new Schema(fields);
  }

  @Override
  protected void closeReadSource() {
    dataset.close();
  }

  @Override
  public void close() {
    close(true);
  }

  @Override
  public void close(boolean closeReadSource) {
    closed = true;
    window.close();
    root.close();
    current.values().forEach(dictionary -> dictionary.getVector().close());
    if (closeReadSource) {
      closeReadSource();
    }
  }
}
