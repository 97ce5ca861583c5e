package dev.arrayfuse.internal.cli;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.scan.ColumnSource;
import dev.arrayfuse.internal.columnar.scan.Demand;
import dev.arrayfuse.internal.columnar.scan.FieldUse;
import dev.arrayfuse.internal.columnar.scan.RowSummary;
import dev.arrayfuse.internal.hof.backend.Batch;
import dev.arrayfuse.internal.io.input.DatasetReader;
import dev.arrayfuse.io.Input;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Reads some of an input's columns, and puts a column of nulls in the place of each other one.
///
/// So a projection that was resolved against all the columns runs as it is. Resolving it again
/// against fewer could change it: `* EXCEPT (b)` and `if(true, a, b)` never read `b`, but need it.
final class PrunedReader extends ArrowReader implements ColumnSource {
  private final List<Field> columns;
  private final DatasetReader source;

  /// For each of the source's columns, its position among all.
  private final List<Integer> positions = new ArrayList<>();

  private final List<Shape> shapes;

  private final IntConsumer rowsRead;
  private VectorSchemaRoot batch;

  PrunedReader(Input input, List<String> names, IntConsumer rowsRead, BufferAllocator allocator)
      throws IOException {
    super(allocator);
    this.columns = input.schema().getFields();
    this.source = (DatasetReader) input.read(names);
    this.rowsRead = rowsRead;
    for (String name : new LinkedHashSet<>(names)) {
      IntStream.range(0, columns.size())
          .filter(i -> columns.get(i).getName().equals(name))
          .forEach(positions::add);
    }
    this.batch = padded();
    this.shapes =
        columns.stream()
            .map(
                column -> Shape.of(Field.nullable(column.getName(), ArrowType.Null.INSTANCE), null))
            .toList();
  }

  private VectorSchemaRoot padded() throws IOException {
    VectorSchemaRoot read = source.getVectorSchemaRoot();
    List<FieldVector> vectors =
        spread(
            read.getFieldVectors(),
            i -> new NullVector(columns.get(i).getName(), read.getRowCount()));
    List<Field> fields = vectors.stream().map(FieldVector::getField).toList();
    return new VectorSchemaRoot(
        new Schema(fields, read.getSchema().getCustomMetadata()), vectors, read.getRowCount());
  }

  private <T> List<T> spread(List<T> read, IntFunction<T> unread) {
    List<T> all = new ArrayList<>(IntStream.range(0, columns.size()).mapToObj(unread).toList());
    for (int i = 0; i < read.size(); i++) {
      all.set(positions.get(i), read.get(i));
    }
    return all;
  }

  @Override
  public void narrow(Demand demand) {
    source.narrow(
        new Demand() {
          @Override
          public FieldUse use(int column) {
            return demand.use(positions.get(column));
          }

          @Override
          public boolean mayKeepAny(RowSummary rows) {
            return demand.mayKeepAny(
                new RowSummary() {
                  @Override
                  public @Nullable Column constant(int column) {
                    return rows.constant(positions.indexOf(column));
                  }

                  @Override
                  public @Nullable Bounds bounds(int column, List<Integer> members) {
                    return rows.bounds(positions.indexOf(column), members);
                  }
                });
          }
        });
  }

  DatasetReader source() {
    return source;
  }

  @Override
  public @Nullable Batch nextColumns() {
    Batch read = source.nextColumns();
    if (read == null) {
      return null;
    }
    rowsRead.accept(read.rows());
    List<Column> all =
        spread(read.columns(), i -> new Column(shapes.get(i), read.rows(), List.of(), List.of()));
    return new Batch(all, read.rows(), read.skippedRows(), read.memory());
  }

  @Override
  public boolean loadNextBatch() throws IOException {
    if (!source.loadNextBatch()) {
      return false;
    }
    batch = padded();
    rowsRead.accept(batch.getRowCount());
    return true;
  }

  @Override
  public VectorSchemaRoot getVectorSchemaRoot() {
    return batch;
  }

  @Override
  public Map<Long, Dictionary> getDictionaryVectors() throws IOException {
    return source.getDictionaryVectors();
  }

  @Override
  public @Nullable Dictionary lookup(long id) {
    return source.lookup(id);
  }

  @Override
  public Set<Long> getDictionaryIds() {
    return source.getDictionaryIds();
  }

  @Override
  public long bytesRead() {
    return source.bytesRead();
  }

  @Override
  protected Schema readSchema() {
    return batch.getSchema();
  }

  /// The input owns the source, and closes it.
  @Override
  protected void closeReadSource() {}
}
