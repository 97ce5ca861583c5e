package dev.arrayfuse.internal.io.ipc;

import static dev.arrayfuse.internal.io.CorruptException.require;

import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.io.column.Fields;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/// Decodes a schema from bytes that may be corrupt.
public final class IpcSchemas {
  /// A flatbuffer can name one field many times over, so its size does not bound the work.
  private int fieldsLeft;

  private IpcSchemas(int bytes) {
    this.fieldsLeft = bytes / 4;
  }

  /// Decodes a schema message that starts with its marker and length.
  public static Schema decodeFramed(byte[] framed) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(framed).order(ByteOrder.LITTLE_ENDIAN);
    bytes.position(bytes.getInt(0) == IpcReader.CONTINUATION ? 8 : 4);
    return decode(Message.getRootAsMessage(bytes.slice()));
  }

  static Schema decode(Message message) throws IOException {
    require(message.headerType() == MessageHeader.Schema, "it does not start with a schema");
    return decode(
        (org.apache.arrow.flatbuf.Schema) message.header(new org.apache.arrow.flatbuf.Schema()));
  }

  static Schema decode(org.apache.arrow.flatbuf.Schema encoded) throws IOException {
    if (encoded.endianness() != Endianness.Little) {
      throw new IOException("big-endian Arrow data is not supported");
    }
    IpcSchemas limits = new IpcSchemas(encoded.getByteBuffer().limit());
    for (int i = 0; i < encoded.fieldsLength(); i++) {
      limits.checkSize(encoded.fields(i), 1);
    }
    Schema schema = Schema.convertSchema(encoded);
    require(
        Fields.find(schema.getFields(), field -> !isWellFormed(field)).isEmpty(),
        "its schema has a type that cannot be");
    return new Schema(
        schema.getFields().stream().map(IpcSchemas::named).toList(), schema.getCustomMetadata());
  }

  private void checkSize(org.apache.arrow.flatbuf.Field field, int depth) throws IOException {
    if (depth > Fields.MAX_DEPTH) {
      throw new IOException("its types nest more than " + Fields.MAX_DEPTH + " deep");
    }
    require(fieldsLeft-- > 0, "its schema has more fields than bytes");
    if (field.typeType() == Type.Union) {
      require(((Union) field.type(new Union())).typeIdsLength() <= 128, "a union is too large");
    }
    if (field.typeType() == Type.Decimal) {
      int bits =
          ((org.apache.arrow.flatbuf.Decimal) field.type(new org.apache.arrow.flatbuf.Decimal()))
              .bitWidth();
      if (bits == 32 || bits == 64) {
        throw new IOException("Arrow Java has no " + bits + "-bit decimals, as in " + field.name());
      }
    }
    for (int i = 0; i < field.childrenLength(); i++) {
      checkSize(field.children(i), depth + 1);
    }
  }

  /// A name is optional in the format.
  private static Field named(Field field) {
    String name = field.getName() == null ? "" : field.getName();
    return new Field(
        name, field.getFieldType(), field.getChildren().stream().map(IpcSchemas::named).toList());
  }

  private static boolean isWellFormed(Field field) {
    List<Field> children = field.getChildren();
    if (field.getDictionary() != null && !isIntegerWidth(field.getDictionary().getIndexType())) {
      return false;
    }
    return switch (Fields.type(field)) {
      case ArrowType.Struct _ -> true;
      case ArrowType.Union union ->
          union.getTypeIds().length == 0 || union.getTypeIds().length == children.size();
      case ArrowType.RunEndEncoded _ ->
          children.size() == 2
              && children.getFirst().getType() instanceof ArrowType.Int
              && children.getFirst().getDictionary() == null;
      case ArrowType.Map _ ->
          children.size() == 1
              && Layout.of(children.getFirst()) == Layout.STRUCT
              && children.getFirst().getDictionary() == null
              && children.getFirst().getChildren().size() == 2;
      case ArrowType.Int integer -> isIntegerWidth(integer) && children.isEmpty();
      case ArrowType.Decimal decimal ->
          (decimal.getBitWidth() == 128 || decimal.getBitWidth() == 256)
              && decimal.getPrecision() >= 1
              && decimal.getPrecision() <= 76
              && Math.abs((long) decimal.getScale()) <= 1000
              && children.isEmpty();
      default ->
          Layout.width(field) >= 0 && children.size() == (Kind.of(field) == Kind.LIST ? 1 : 0);
    };
  }

  private static boolean isIntegerWidth(ArrowType.Int type) {
    return List.of(8, 16, 32, 64).contains(type.getBitWidth());
  }
}
