package dev.arrayfuse.internal.io.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Names;
import dev.arrayfuse.internal.io.column.Scalars;
import dev.arrayfuse.internal.io.column.Temporals;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// The columns that an output is partitioned by, and the folders that Spark names after their
/// values.
public final class PartitionKeys {
  /// The value that stands for null.
  public static final String DEFAULT = "__HIVE_DEFAULT_PARTITION__";

  private static final Pattern ESCAPED =
      Pattern.compile("[\\x00-\\x1f\\x7f\"#%'*/:=?\\\\{\\[\\]^]");

  /// The rows of a batch that have the same values in the first so many keys.
  private static final class Group {
    final String folder;
    final Map<@Nullable Object, Group> within = new HashMap<>();

    Group(String folder) {
      this.folder = folder;
    }
  }

  private final Schema schema;
  private final List<Integer> keys;
  private final ZoneId zone;

  public PartitionKeys(String output, Schema schema, List<String> names, ZoneId zone) {
    this.schema = schema;
    this.zone = zone;
    List<Field> wanted =
        names.stream().map(name -> Field.nullable(name, ArrowType.Null.INSTANCE)).toList();
    this.keys = Arrays.stream(Names.match(wanted, schema.getFields())).boxed().toList();
    for (int i = 0; i < keys.size(); i++) {
      String name = names.get(i);
      if (names.stream().filter(name::equalsIgnoreCase).count() > 1
          || schema.getFields().stream()
                  .filter(field -> field.getName().equalsIgnoreCase(name))
                  .count()
              > 1) {
        throw Condition.COLUMN_ALREADY_EXISTS.error(
            "Cannot partition %s by `%s`: that name comes twice.", output, name);
      }
      if (keys.get(i) < 0 || name.isEmpty()) {
        throw Condition.COLUMN_NOT_FOUND.error(
            "Cannot partition %s by `%s`: its columns are %s. Select that one too.",
            output, name, schema.getFields().stream().map(Field::getName).toList());
      }
      Field field = Fields.decoded(schema.getFields().get(keys.get(i)));
      if (Kind.of(field).isNested()
          || List.of(Kind.UNION, Kind.INTERVAL, Kind.DURATION).contains(Kind.of(field))) {
        throw Condition.INVALID_PARTITION_COLUMN_DATA_TYPE.error(
            "Cannot partition %s by `%s`, which is %s.", output, name, Fields.describe(field));
      }
    }
    if (keys.size() == schema.getFields().size()) {
      throw Condition.ALL_PARTITION_COLUMNS_NOT_ALLOWED.error(
          "Cannot partition %s by all its columns: the files would have none.", output);
    }
  }

  /// What the files hold.
  public Schema fileSchema() {
    return new Schema(others(schema.getFields()), schema.getCustomMetadata());
  }

  <T> List<T> others(List<T> columns) {
    return IntStream.range(0, columns.size())
        .filter(i -> !keys.contains(i))
        .mapToObj(columns::get)
        .toList();
  }

  /// For each row, the path of its folder.
  String[] folders(Batch batch) throws IOException {
    String[] folders = new String[batch.rows()];
    Group all = new Group("");
    for (int row = 0; row < folders.length; row++) {
      Group group = all;
      for (int key : keys) {
        group = narrow(group, key, batch.columns().get(key), row);
      }
      folders[row] = group.folder;
    }
    return folders;
  }

  private Group narrow(Group group, int key, Column column, int row) throws IOException {
    if (column.pointsElsewhere(row)) {
      return narrow(group, key, column.target(row), column.targetRow(row));
    }
    Object value =
        column.isNull(row)
            ? null
            : column.kind() == Kind.BOOLEAN ? column.bool(row) : ByteBuffer.wrap(column.bytes(row));
    Group narrower = group.within.get(value);
    if (narrower == null) {
      String text = value == null ? "" : text(column, row);
      narrower =
          new Group(
              group.folder
                  + escape(schema.getFields().get(key).getName())
                  + "="
                  + (text.isEmpty() ? DEFAULT : escape(text))
                  + "/");
      group.within.put(value, narrower);
    }
    return narrower;
  }

  private String text(Column column, int row) throws IOException {
    try {
      if (column.type() instanceof ArrowType.Timestamp type) {
        long ticks = Temporals.ticks(type);
        long value = column.integer(row);
        Instant instant =
            Instant.ofEpochSecond(
                Math.floorDiv(value, ticks), Math.floorMod(value, ticks) * (1_000_000_000 / ticks));
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME
            .format(instant.atZone(Shape.hasZone(type) ? zone : ZoneOffset.UTC))
            .replace('T', ' ');
      }
      return column.shape().isText()
          ? UTF_8.newDecoder().decode(ByteBuffer.wrap(column.bytes(row))).toString()
          : Scalars.format(column, row);
    } catch (CharacterCodingException | DateTimeException e) {
      throw new IOException(
          "a value of `" + column.shape().column() + "` has no text to name a folder by", e);
    }
  }

  private static String escape(String text) {
    return ESCAPED
        .matcher(text)
        .replaceAll(found -> "%%%02X".formatted((int) found.group().charAt(0)));
  }
}
