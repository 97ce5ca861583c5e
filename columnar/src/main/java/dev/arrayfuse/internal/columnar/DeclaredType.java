package dev.arrayfuse.internal.columnar;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/// The Spark type of a field whose Arrow type says less, kept in the field's metadata as Spark's
/// DDL spells it: `INTERVAL DAY`, `STRING COLLATE UTF8_LCASE`, `VARIANT`, `GEOMETRY(OGC:CRS84)`.
public final class DeclaredType {
  public static final String COLLATED_STRING = "STRING COLLATE ";
  public static final String INTERVAL = "INTERVAL ";
  public static final String VARIANT = "VARIANT";

  private static final String KEY = "arrayfuse:spark_type";

  private DeclaredType() {}

  /// Empty if the Arrow type says it all.
  public static String of(Field field) {
    return field.getMetadata().getOrDefault(KEY, "");
  }

  public static Field declare(Field field, String type) {
    // These two are what Arrow's own types stand for.
    if (type.equals("INTERVAL YEAR TO MONTH") || type.equals("INTERVAL DAY TO SECOND")) {
      return field;
    }
    Map<String, String> metadata = new LinkedHashMap<>(field.getMetadata());
    metadata.put(KEY, type);
    return new Field(
        field.getName(),
        new FieldType(field.isNullable(), field.getType(), field.getDictionary(), metadata),
        field.getChildren());
  }
}
