package dev.arrayfuse.internal.io.parquet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.arrayfuse.internal.columnar.DeclaredType;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.io.column.Conversions;
import dev.arrayfuse.internal.io.column.Fields;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/// Writes a schema in Spark's JSON, which is the only place where Spark looks for intervals and
/// collations.
final class SparkSchema {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private SparkSchema() {}

  /// Empty if the Parquet types say it all, or if Spark lacks one of the types.
  ///
  /// @param columns with no dictionary or run-end encoding
  static Optional<String> of(List<Field> columns) {
    boolean isNeeded =
        Fields.find(columns, field -> isInterval(field) || !DeclaredType.of(field).isEmpty())
            .isPresent();
    return isNeeded
            && Fields.find(columns, field -> !Kind.of(field).isNested() && name(field) == null)
                .isEmpty()
        ? Optional.of(struct(columns).toString())
        : Optional.empty();
  }

  private static JsonNode struct(List<Field> members) {
    ObjectNode struct = JSON.objectNode().put("type", "struct");
    ArrayNode fields = struct.putArray("fields");
    for (Field member : members) {
      ObjectNode collations = JSON.objectNode();
      ObjectNode field = fields.addObject().put("name", member.getName());
      field.set("type", type(member, member.getName(), collations));
      ObjectNode metadata = field.put("nullable", true).putObject("metadata");
      if (!collations.isEmpty()) {
        metadata.set(SparkFooter.COLLATIONS, collations);
      }
    }
    return struct;
  }

  private static JsonNode type(Field field, String path, ObjectNode collations) {
    String declared = DeclaredType.of(field);
    List<Field> parts = Conversions.parts(field);
    if (declared.startsWith(DeclaredType.COLLATED_STRING) && Kind.of(field) == Kind.STRING) {
      String order = declared.substring(DeclaredType.COLLATED_STRING.length());
      collations.put(path, (order.startsWith("UTF8_") ? "spark." : "icu.") + order);
    }
    return switch (Kind.of(field)) {
      case STRUCT ->
          declared.equals(DeclaredType.VARIANT) ? JSON.textNode("variant") : struct(parts);
      case LIST -> {
        ObjectNode array = JSON.objectNode().put("type", "array");
        array.set("elementType", type(parts.getFirst(), path + ".element", collations));
        yield array.put("containsNull", true);
      }
      case MAP -> {
        ObjectNode map = JSON.objectNode().put("type", "map");
        map.set("keyType", type(parts.getFirst(), path + ".key", collations));
        map.set("valueType", type(parts.getLast(), path + ".value", collations));
        yield map.put("valueContainsNull", true);
      }
      default -> JSON.textNode(name(field));
    };
  }

  /// Spark's intervals count months or microseconds.
  private static boolean isInterval(Field field) {
    return Kind.of(field) == Kind.INTERVAL
        || Fields.type(field).equals(new ArrowType.Duration(TimeUnit.MICROSECOND));
  }

  /// The type that Spark reads a field as, or null if it cannot.
  private static @Nullable String name(Field field) {
    String declared = DeclaredType.of(field);
    if (isInterval(field) && declared.startsWith(DeclaredType.INTERVAL)) {
      return declared.toLowerCase(Locale.ROOT);
    }
    return switch (Fields.type(field)) {
      case ArrowType.Null _ -> "void";
      case ArrowType.Bool _ -> "boolean";
      case ArrowType.Int integer ->
          switch (integer.getBitWidth() * (integer.getIsSigned() ? 1 : 2)) {
            case 8 -> "byte";
            case 16 -> "short";
            case 32 -> "integer";
            case 64 -> "long";
            default -> "decimal(20,0)";
          };
      case ArrowType.FloatingPoint real when real.getPrecision() != FloatingPointPrecision.HALF ->
          real.getPrecision() == FloatingPointPrecision.SINGLE ? "float" : "double";
      case ArrowType.Decimal decimal when decimal.getPrecision() <= 38 ->
          "decimal(" + decimal.getPrecision() + "," + decimal.getScale() + ")";
      case ArrowType.Date _ -> "date";
      case ArrowType.Timestamp timestamp when timestamp.getUnit() != TimeUnit.NANOSECOND ->
          timestamp.getTimezone() == null ? "timestamp_ntz" : "timestamp";
      case ArrowType.Interval _ -> "interval year to month";
      case ArrowType.Duration _ -> isInterval(field) ? "interval day to second" : "long";
      default ->
          switch (Kind.of(field)) {
            case STRING -> "string";
            case BINARY ->
                declared.startsWith("GEO")
                    ? declared.replace("GEOMETRY(", "geometry(").replace("GEOGRAPHY(", "geography(")
                    : "binary";
            default -> null;
          };
    };
  }
}
