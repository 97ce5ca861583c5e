package dev.arrayfuse.internal.io.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNullElse;

import dev.arrayfuse.internal.columnar.Layout;
import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.ipc.IpcSchemas;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.jspecify.annotations.Nullable;

/// The footer's keys and values, among them the Arrow schema that the file was written from.
///
/// @param originalFields empty if the file does not keep them
public record FooterMetadata(Map<String, String> custom, List<Field> originalFields) {
  public static final String MAGIC = "PAR1";

  private static final String WRITER = "ArrayFuse version ";
  private static final String ARROW_SCHEMA = "ARROW:schema";

  /// Arrow C++ fails on a null in a fixed-size list, so [#ARROW_SCHEMA] calls such a list a plain
  /// one, and the true schema goes here.
  private static final String EXACT_SCHEMA = "arrayfuse:schema";

  /// Notes of some earlier file's schema, which their readers would trust.
  private static final String STALE =
      "(?s)(org\\.apache\\.spark\\.|parquet\\.|avro\\.|ARROW:schema).*";

  public static FooterMetadata read(FileMetaData footer) {
    Map<String, String> custom = new LinkedHashMap<>();
    for (KeyValue entry : requireNonNullElse(footer.getKey_value_metadata(), List.<KeyValue>of())) {
      custom.put(entry.getKey(), requireNonNullElse(entry.getValue(), ""));
    }
    String common = custom.remove(ARROW_SCHEMA);
    String exact = custom.remove(EXACT_SCHEMA);
    // Another writer may have carried the key over to different data.
    boolean isOurs = String.valueOf(footer.getCreated_by()).startsWith(WRITER);
    return new FooterMetadata(custom, decode(isOurs && exact != null ? exact : common));
  }

  private static List<Field> decode(@Nullable String encoded) {
    if (encoded == null) {
      return List.of();
    }
    try {
      Schema original = IpcSchemas.decodeFramed(Base64.getDecoder().decode(encoded));
      return original.getFields().stream().map(Fields::decoded).toList();
    } catch (IOException | RuntimeException _) {
      // It only refines types, and may have one that Arrow Java lacks.
      return List.of();
    }
  }

  /// Adds the schemas that other readers and ours look for.
  ///
  /// @param withNullFixedLists the names of the columns in which a fixed-size list was null
  public static void write(Schema schema, Set<String> withNullFixedLists, FileMetaData footer)
      throws IOException {
    Map<String, String> entries = new LinkedHashMap<>(schema.getCustomMetadata());
    entries.keySet().removeIf(key -> key.matches(STALE));
    List<Field> exact = schema.getFields().stream().map(FooterMetadata::restorable).toList();
    List<Field> common = new ArrayList<>(exact);
    common.replaceAll(f -> withNullFixedLists.contains(f.getName()) ? withPlainLists(f) : f);
    entries.put(ARROW_SCHEMA, encode(new Schema(common, entries)));
    SparkSchema.of(schema.getFields().stream().map(Fields::decoded).toList())
        .ifPresent(json -> entries.put(SparkFooter.SCHEMA, json));
    if (!withNullFixedLists.isEmpty()) {
      entries.put(EXACT_SCHEMA, encode(new Schema(exact)));
    }
    entries.forEach(
        (key, value) -> footer.addToKey_value_metadata(new KeyValue(key).setValue(value)));
    String version = FooterMetadata.class.getPackage().getImplementationVersion();
    footer.setCreated_by(WRITER + requireNonNullElse(version, "0.1.0"));
  }

  private static String encode(Schema schema) throws IOException {
    Bytes message = new Bytes();
    MessageSerializer.serialize(new WriteChannel(Channels.newChannel(message)), schema);
    return US_ASCII.decode(Base64.getEncoder().encode(message.buffer())).toString();
  }

  /// Of all encodings, other readers restore only a dictionary of strings or bytes. Its indexes are
  /// widened, because a row group may have more values than any one batch had.
  private static Field restorable(Field field) {
    Field decoded = Fields.decoded(field);
    DictionaryEncoding encoding = field.getDictionary();
    if (encoding == null
        || Layout.of(decoded) != Layout.BYTES
        || Layout.width(decoded) != Integer.BYTES) {
      return decoded;
    }
    return Fields.withDictionary(
        decoded, new DictionaryEncoding(encoding.getId(), false, new ArrowType.Int(32, true)));
  }

  private static Field withPlainLists(Field field) {
    Field changed = Fields.mapChildren(field, FooterMetadata::withPlainLists);
    if (Layout.of(field) != Layout.FIXED_LIST) {
      return changed;
    }
    // Without its metadata, which may name an extension type that needs the fixed size.
    return new Field(
        field.getName(),
        new FieldType(field.isNullable(), ArrowType.List.INSTANCE, null),
        changed.getChildren());
  }
}
