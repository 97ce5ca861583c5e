package dev.arrayfuse.internal.io.input;

import static dev.arrayfuse.internal.io.output.PartitionKeys.DEFAULT;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.MisfitException;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.column.Conversions;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Names;
import dev.arrayfuse.internal.io.column.Scalars;
import dev.arrayfuse.internal.io.column.Temporals;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/// The columns that `name=value` folders stand for.
final class Partitions {

  private static final String DATE = "\\d{4}-\\d\\d-\\d\\d";

  private Partitions() {}

  static boolean isFolderName(String name) {
    return name.indexOf('=') > 0;
  }

  /// The part's value for a column, which its folder may spell in another case.
  static Optional<String> valueOf(Part part, String column) {
    return part.partition().entrySet().stream()
        .filter(folder -> Names.fold(folder.getKey()).equals(Names.fold(column)))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private static List<String> foldedNames(Map<String, String> partition) {
    return partition.keySet().stream().map(Names::fold).toList();
  }

  /// A file's partition values by column, as text.
  static Map<String, String> valuesOf(Listing.Entry entry) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String folder : entry.partitionFolders()) {
      int split = folder.indexOf('=');
      String name = unescape(folder.substring(0, split));
      if (foldedNames(values).contains(Names.fold(name))) {
        throw Condition.CONFLICTING_PARTITION_COLUMN_NAMES.error(
            "%s is partitioned by `%s` twice.", entry.file(), name);
      }
      values.put(name, unescape(folder.substring(split + 1)));
    }
    return values;
  }

  /// Spark escapes some ASCII characters. Other writers escape every byte of UTF-8 too.
  private static String unescape(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    int size = 0;
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] == '%'
          && i + 2 < bytes.length
          && HexFormat.isHexDigit(bytes[i + 1])
          && HexFormat.isHexDigit(bytes[i + 2])) {
        int high = HexFormat.fromHexDigit(bytes[++i]);
        bytes[size++] = (byte) (high << 4 | HexFormat.fromHexDigit(bytes[++i]));
      } else {
        bytes[size++] = bytes[i];
      }
    }
    return new String(bytes, 0, size, StandardCharsets.UTF_8);
  }

  /// The partition columns, which all the files must agree on.
  static List<Field> infer(List<Part> parts, ZoneId zone) {
    Part first = parts.getFirst();
    List<String> names = List.copyOf(first.partition().keySet());
    for (Part part : parts) {
      if (!foldedNames(part.partition()).equals(foldedNames(first.partition()))) {
        throw Condition.CONFLICTING_PARTITION_COLUMN_NAMES.error(
            "%s is partitioned by %s, but %s by %s.",
            first.name(), names, part.name(), part.partition().keySet());
      }
    }
    List<Field> fields = new ArrayList<>();
    for (String name : names) {
      List<String> values =
          parts.stream()
              .map(part -> valueOf(part, name).orElse(DEFAULT))
              .filter(value -> !isNull(value))
              .distinct()
              .toList();
      fields.add(Fields.nullable(name, typeOf(values, zone), List.of()));
    }
    return fields;
  }

  private static boolean isNull(String value) {
    return value.equals(DEFAULT) || value.isEmpty();
  }

  /// The narrowest type that holds all the values, in Spark's order.
  private static ArrowType typeOf(List<String> values, ZoneId zone) {
    if (values.isEmpty()) {
      return ArrowType.Null.INSTANCE;
    }
    String whole = "[+-]?\\d{1,38}";
    List<String> integers = values.stream().filter(value -> value.matches(whole)).toList();
    int bits = integers.stream().mapToInt(v -> new BigInteger(v).bitLength()).max().orElse(0);
    ArrowType type = ArrowType.Utf8.INSTANCE;
    if (integers.size() == values.size()) {
      int digits =
          integers.stream()
              .mapToInt(v -> new BigInteger(v).abs().toString().length())
              .max()
              .orElse(1);
      type =
          bits < 64
              ? new ArrowType.Int(bits < 32 ? 32 : 64, true)
              : new ArrowType.Decimal(Math.max(digits, integers.size() > 1 ? 20 : 0), 0, 128);
    } else if (bits < 32
        && allMatch(values, "[+-]?((\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?|Infinity)|NaN")) {
      type = new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
    } else if (allMatch(values, DATE)) {
      type = new ArrowType.Date(DateUnit.DAY);
    } else if (allMatch(values, DATE + "( \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6})?)?")) {
      type = Temporals.timestampIn(zone);
    }
    try (Workspace workspace = Workspace.uncharged()) {
      ColumnBuilder trial = new ColumnBuilder(Fields.nullable("", type, List.of()), workspace);
      values.forEach(value -> add(value, trial));
      return type;
    } catch (MisfitException _) {
      return ArrowType.Utf8.INSTANCE; // It only looked like one, as 2024-13-45 does.
    }
  }

  private static boolean allMatch(List<String> values, String pattern) {
    return values.stream().allMatch(value -> value.matches(pattern));
  }

  /// The part's value as a column of one row. Null if its folders give none, or one of another
  /// type, which is reported when the part is read.
  static @Nullable Column constant(Part part, Field field, Workspace workspace) {
    Optional<String> value = valueOf(part, field.getName());
    if (value.isEmpty()) {
      return null;
    }
    try {
      ColumnBuilder one = new ColumnBuilder(field, workspace);
      add(value.get(), one);
      return one.build();
    } catch (MisfitException _) {
      return null;
    }
  }

  static void add(String value, ColumnBuilder to) {
    if (isNull(value)) {
      Conversions.addNull(to);
    } else if (to.kind() == Kind.BINARY) {
      to.addBytes(value.getBytes(StandardCharsets.UTF_8));
    } else {
      Scalars.parse(value, to);
    }
  }
}
