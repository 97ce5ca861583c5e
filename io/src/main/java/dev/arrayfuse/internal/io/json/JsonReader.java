package dev.arrayfuse.internal.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.SequentialReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Reads JSON Lines by a schema.
public final class JsonReader extends SequentialReader {
  /// Where a schema came from.
  public enum Origin {
    /// From the user, who selects keys with it.
    GIVEN,
    /// From all the rows.
    SCANNED,
    /// From the first rows. A key that it lacks is an error, so that no value is dropped unseen.
    SAMPLED
  }

  private final Schema schema;
  private final Origin origin;
  private final JsonRows rows;
  private final Consumer<String> seen;
  private final DoubleSupplier progress;
  private @Nullable Target target;

  /// The wanted columns, as the fields of one struct.
  private record Target(ColumnBuilder builder, ValueParser parser) {}

  /// Whether text that starts with these bytes is blank, or starts an object or an array.
  public static boolean recognizes(byte[] head) {
    try (JsonParser parser = JsonRows.FACTORY.createParser(head)) {
      JsonToken first = parser.nextToken();
      return first == null || first.isStructStart();
    } catch (IOException _) {
      return false;
    }
  }

  /// @param seen is told the columns that rows have, and those that are not looked for
  public JsonReader(
      String file,
      InputStream in,
      Schema schema,
      Origin origin,
      Consumer<String> seen,
      DoubleSupplier progress)
      throws IOException {
    this.schema = schema;
    this.origin = origin;
    this.seen = seen;
    this.progress = progress;
    String advice = " The schema was inferred from the start of the stream: give one, or a file.";
    this.rows = new JsonRows(file, in, origin == Origin.SAMPLED ? advice : "");
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public @Nullable Batch next(List<Integer> columns, Workspace workspace) throws IOException {
    if (target == null) {
      target = target(columns.stream().map(schema.getFields()::get).toList(), workspace);
    }
    ColumnBuilder builder = target.builder;
    JsonRows.RowParser parser = target.parser::parse;
    builder.restart(workspace);
    boolean more = true;
    while (more && builder.length() < BATCH_ROWS && builder.byteSize() < BATCH_BYTES) {
      more = rows.next(parser);
    }
    schema.getFields().stream()
        .map(Field::getName)
        .filter(target.parser::mayHaveSeen)
        .forEach(seen);
    return builder.length() == 0 ? null : new Batch(builder.length(), builder.build().children());
  }

  private Target target(List<Field> fields, Workspace workspace) {
    ColumnBuilder builder =
        new ColumnBuilder(Fields.nullable("", ArrowType.Struct.INSTANCE, fields), workspace);
    return new Target(builder, new ValueParser(builder, schema.getFields(), origin));
  }

  @Override
  public double progress() {
    return progress.getAsDouble();
  }
}
