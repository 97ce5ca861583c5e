package dev.arrayfuse.internal.io.input;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Vectors;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.BatchReader;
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

/// Reads some columns of a dataset, one part after the other. No batch is empty.
public final class DatasetReader extends ArrowReader {
  private final Dataset dataset;
  private final List<Field> fields;
  private final LoadedRoot root;
  private final Map<Long, Dictionary> current = new HashMap<>();

  /// What each dictionary was last loaded from, so that one that has not changed is left alone.
  private final Map<Long, Column> loaded = new HashMap<>();

  private final long totalBytes;
  private long finishedBytes;
  private volatile double progress;
  private int nextPart;
  private @Nullable OpenPart open;
  private @Nullable FileException failure;
  private boolean closed;

  private record OpenPart(BatchReader reader, Projection projection) {}

  public DatasetReader(Dataset dataset, List<Field> fields, BufferAllocator allocator) {
    super(allocator);
    this.dataset = dataset;
    this.fields = fields;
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
  public boolean loadNextBatch() {
    if (closed) {
      throw new IllegalStateException("The reader is closed");
    }
    if (failure != null) {
      throw failure;
    }
    root.clear();
    while (nextPart < dataset.parts().size()) {
      Part part = dataset.parts().get(nextPart);
      try {
        if (loadFrom(part)) {
          return true;
        }
      } catch (IOException | RuntimeException e) {
        root.clear();
        failure = Condition.readFailure(part.name(), e);
        throw failure;
      }
      open = null;
      part.close();
      finishedBytes += Math.max(0, part.size());
      nextPart++;
    }
    progress = 1;
    return false;
  }

  private boolean loadFrom(Part part) throws IOException {
    if (open == null) {
      BatchReader reader = dataset.openReader(part);
      open =
          new OpenPart(
              reader, new Projection(part, reader.schema(), fields, dataset.schema().getFields()));
    }
    while (true) {
      try (Workspace workspace = new Workspace(allocator)) {
        Batch batch = open.reader.next(open.projection.columnsToRead(), workspace);
        if (batch == null) {
          return false;
        }
        if (batch.rows() > 0) {
          List<Column> columns = open.projection.apply(batch, workspace);
          for (int i = 0; i < columns.size(); i++) {
            load(columns.get(i), root.getVector(i));
          }
          root.setLoadedRowCount(batch.rows());
          double read = finishedBytes + open.reader.progress() * Math.max(0, part.size());
          progress = Math.clamp(read / Math.max(1, totalBytes), progress, 1);
          return true;
        }
      }
    }
  }

  private void load(Column column, FieldVector vector) {
    Vectors.load(column, vector, allocator);
    loadDictionaries(column, vector);
  }

  @SuppressWarnings("ReferenceEquality") // A reader makes a new column when a dictionary changes.
  private void loadDictionaries(Column column, FieldVector vector) {
    Column values = column.dictionary();
    if (values != null) {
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
    root.close();
    current.values().forEach(dictionary -> dictionary.getVector().close());
    if (closeReadSource) {
      closeReadSource();
    }
  }
}
