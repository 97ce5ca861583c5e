package dev.arrayfuse.internal.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.Scalars;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Schema;

/// Spells rows as strict JSON, one object a line and with every key. As in Spark, `NaN` and the
/// infinities are strings, binary is Base64, and a map is an object.
final class RowEncoder {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .rootValueSeparator("")
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
          .build();

  private final List<SerializableString> names;
  private final JsonGenerator out;

  RowEncoder(Schema schema, OutputStream stream) throws IOException {
    this.names =
        schema.getFields().stream()
            .<SerializableString>map(field -> new SerializedString(field.getName()))
            .toList();
    this.out = FACTORY.createGenerator(stream);
  }

  void write(Batch batch, int from, int to) throws IOException {
    for (int row = from; row < to; row++) {
      out.writeStartObject();
      for (int i = 0; i < names.size(); i++) {
        out.writeFieldName(names.get(i));
        write(batch.columns().get(i), row);
      }
      out.writeEndObject();
      out.writeRaw('\n');
    }
    out.flush();
  }

  private void write(Column column, int row) throws IOException {
    if (column.isNull(row)) {
      out.writeNull();
      return;
    }
    if (column.pointsElsewhere(row)) {
      write(column.target(row), column.targetRow(row));
      return;
    }
    switch (column.kind()) {
      case BOOLEAN -> out.writeBoolean(column.bool(row));
      case INTEGER -> {
        if (column.shape().isUnsigned() && column.integer(row) < 0) {
          out.writeNumber(Scalars.format(column, row));
        } else {
          out.writeNumber(column.integer(row));
        }
      }
      case REAL -> {
        if (column.width() == Double.BYTES) {
          out.writeNumber(column.real(row));
        } else {
          out.writeNumber((float) column.real(row));
        }
      }
      case DECIMAL -> out.writeNumber(Scalars.format(column, row));
      case STRING -> {
        // The trip through a string replaces bytes that are not UTF-8, which JSON cannot have.
        byte[] valid = Scalars.format(column, row).getBytes(UTF_8);
        out.writeUTF8String(valid, 0, valid.length);
      }
      case LIST -> writeList(column, row);
      case MAP -> writeMap(column, row);
      case STRUCT -> {
        out.writeStartObject();
        for (Column member : column.children()) {
          out.writeFieldName(member.field().getName());
          write(member, row);
        }
        out.writeEndObject();
      }
      default -> out.writeString(Scalars.format(column, row));
    }
  }

  private void writeList(Column list, int row) throws IOException {
    Column elements = list.child(0);
    out.writeStartArray();
    for (int element = list.start(row), end = list.end(row); element < end; element++) {
      write(elements, element);
    }
    out.writeEndArray();
  }

  private void writeMap(Column map, int row) throws IOException {
    Column keys = map.child(0).child(0);
    if (keys.kind().isNested()) {
      writeList(map, row);
      return;
    }
    out.writeStartObject();
    for (int entry = map.start(row), end = map.end(row); entry < end; entry++) {
      out.writeFieldName(keyText(keys, entry));
      write(map.child(0).child(1), entry);
    }
    out.writeEndObject();
  }

  private static String keyText(Column keys, int row) throws IOException {
    if (keys.isNull(row)) {
      throw new IOException("a map has a null key");
    }
    return keys.pointsElsewhere(row)
        ? keyText(keys.target(row), keys.targetRow(row))
        : Scalars.format(keys, row);
  }
}
