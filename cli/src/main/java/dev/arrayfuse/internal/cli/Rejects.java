package dev.arrayfuse.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.io.BadRecord;
import dev.arrayfuse.io.FileException;
import dev.arrayfuse.io.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/// The file of the rows that fail, and of the records that cannot be parsed.
final class Rejects implements AutoCloseable {
  /// Only an input that can have such records gets these columns.
  private static final List<Field> RECORD_COLUMNS =
      List.of(
          Field.nullable("_error_file", ArrowType.Utf8.INSTANCE),
          Field.nullable("_error_line", new ArrowType.Int(Long.SIZE, true)),
          Field.nullable("_error_record", ArrowType.Utf8.INSTANCE));

  private static final int MOST_HELD_CHARS = 1 << 20;

  private final Schema schema;
  private final DictionaryProvider types;
  private final Output output;
  private final BufferAllocator allocator;
  private final List<BadRecord> held = new ArrayList<>();
  private long heldChars;
  private long count;

  /// @param failedRows the schema that the projector gives its rejects
  Rejects(
      Output.Builder file,
      Schema failedRows,
      boolean takesRecords,
      DictionaryProvider types,
      BufferAllocator allocator) {
    List<Field> fields = new ArrayList<>(failedRows.getFields());
    if (takesRecords) {
      fields.replaceAll(field -> Fields.withNullable(field, true));
      fields.addAll(RECORD_COLUMNS);
    }
    this.schema = new Schema(fields, failedRows.getCustomMetadata());
    this.types = types;
    this.allocator = allocator;
    this.output = Failure.blamingCommand(() -> file.open(schema, types));
  }

  long count() {
    return count;
  }

  void add(VectorSchemaRoot failed, DictionaryProvider dictionaries) {
    int own = failed.getFieldVectors().size();
    try (VectorSchemaRoot padding =
        nulls(schema.getFields().subList(own, schema.getFields().size()), failed.getRowCount())) {
      List<FieldVector> vectors = new ArrayList<>(failed.getFieldVectors());
      vectors.addAll(padding.getFieldVectors());
      VectorSchemaRoot whole = new VectorSchemaRoot(schema, vectors, failed.getRowCount());
      use(file -> file.write(whole, dictionaries));
    }
    count += failed.getRowCount();
  }

  void add(BadRecord record) {
    held.add(record);
    count++;
    heldChars += record.text().length() + String.valueOf(record.error().getMessage()).length();
    if (heldChars > MOST_HELD_CHARS) {
      writeHeld();
    }
  }

  private void writeHeld() {
    if (held.isEmpty()) {
      return;
    }
    try (VectorSchemaRoot batch = nulls(schema.getFields(), held.size())) {
      // An input's column may have one of these names too.
      List<FieldVector> last = batch.getFieldVectors().reversed();
      for (int row = 0; row < held.size(); row++) {
        BadRecord record = held.get(row);
        set(last.get(4), row, record.error().condition());
        set(last.get(3), row, Failure.detail(record.error()));
        set(last.get(2), row, record.file());
        ((BigIntVector) last.get(1)).set(row, record.line());
        set(last.get(0), row, record.text());
      }
      use(file -> file.write(batch, types));
    }
    held.clear();
    heldChars = 0;
  }

  private static void set(FieldVector strings, int row, String text) {
    ((VarCharVector) strings).setSafe(row, text.getBytes(UTF_8));
  }

  private VectorSchemaRoot nulls(List<Field> fields, int rows) {
    VectorSchemaRoot batch = VectorSchemaRoot.create(new Schema(fields), allocator);
    batch.setRowCount(rows);
    return batch;
  }

  void finish() {
    writeHeld();
    use(Output::finish);
  }

  void commit() {
    writeHeld();
    use(Output::commit);
  }

  /// Rejects that nobody reads are lost rows, so here a closed pipe is a failure.
  private void use(Consumer<Output> action) {
    try {
      action.accept(output);
    } catch (FileException e) {
      throw Failure.of(e).isBrokenPipe()
          ? Failure.failedRun("FAILED_WRITE_FILE", "Cannot write the rejects: their reader left.")
          : e;
    }
  }

  @Override
  public void close() {
    output.close();
  }
}
