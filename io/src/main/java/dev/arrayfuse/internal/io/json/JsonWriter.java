package dev.arrayfuse.internal.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.io.codec.Zstandard;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.BatchWriter;
import dev.arrayfuse.internal.io.column.Scalars;
import dev.arrayfuse.io.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.arrow.vector.types.pojo.Schema;

/// Writes one object a line, in strict JSON and with every key. As in Spark, `NaN` and the
/// infinities are strings, binary is Base64, and a map is an object.
public final class JsonWriter implements BatchWriter {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .rootValueSeparator("")
          .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
          .build();

  private final List<SerializableString> names;
  private final Detachable sink;
  private final OutputStream compressor;
  private final JsonGenerator out;

  public JsonWriter(Schema schema, Compression compression, OutputStream stream)
      throws IOException {
    this.names =
        schema.getFields().stream()
            .<SerializableString>map(field -> new SerializedString(field.getName()))
            .toList();
    this.sink = new Detachable(stream);
    this.compressor =
        switch (compression) {
          case GZIP -> new GZIPOutputStream(sink, 1 << 16);
          case ZSTD -> Zstandard.compressing(sink);
          default -> sink;
        };
    this.out = FACTORY.createGenerator(compressor);
  }

  @Override
  public void write(Batch batch) throws IOException {
    for (int row = 0; row < batch.rows(); row++) {
      out.writeStartObject();
      for (int i = 0; i < names.size(); i++) {
        out.writeFieldName(names.get(i));
        write(batch.columns().get(i), row);
      }
      out.writeEndObject();
      out.writeRaw('\n');
    }
    if (compressor instanceof Detachable) {
      out.flush();
    }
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

  @Override
  public void finish() throws IOException {
    out.close();
  }

  /// JSON Lines have no end to leave out, so this starts a row that never ends.
  @Override
  public void abandon() throws IOException {
    out.writeRaw("{\"_error\":\"" + ABANDONED + "\"\n");
    out.flush();
  }

  /// Frees the compressor without ending its data, so that unfinished output cannot pass as whole.
  @Override
  public void close() {
    sink.target = OutputStream.nullOutputStream();
    try {
      compressor.close();
    } catch (IOException _) {
      // It has failed before, and that was reported.
    }
  }

  /// Passes bytes on, but not the closing.
  private static final class Detachable extends OutputStream {
    OutputStream target;

    Detachable(OutputStream target) {
      this.target = target;
    }

    @Override
    public void write(int value) throws IOException {
      target.write(value);
    }

    @Override
    public void write(byte[] bytes, int offset, int size) throws IOException {
      target.write(bytes, offset, size);
    }

    @Override
    public void flush() throws IOException {
      target.flush();
    }
  }
}
