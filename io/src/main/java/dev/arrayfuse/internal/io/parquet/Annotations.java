package dev.arrayfuse.internal.io.parquet;

import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.columnar.Kind;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.format.BsonType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.EdgeInterpolationAlgorithm;
import org.apache.parquet.format.EnumType;
import org.apache.parquet.format.GeographyType;
import org.apache.parquet.format.GeometryType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;
import org.apache.parquet.format.VariantType;

/// What a Parquet schema says of a field beyond its Arrow type. It travels in the field's metadata,
/// so that a column that passes through is written as it was.
public final class Annotations {
  /// As in Arrow C++.
  private static final String FIELD_ID = "PARQUET:field_id";

  private static final String TYPE = "PARQUET:logical_type";
  private static final String CRS = "PARQUET:crs";
  private static final String EDGES = "PARQUET:edges";
  private static final String UTC_TIME = "UTC_TIME";
  private static final Map<String, String> OF_EXTENSION =
      Map.of("arrow.uuid", "UUID", "arrow.json", "JSON");

  private Annotations() {}

  static Map<String, String> read(SchemaElement element) {
    Map<String, String> metadata = new LinkedHashMap<>();
    if (element.isSetField_id()) {
      metadata.put(FIELD_ID, Integer.toString(element.getField_id()));
    }
    switch (element.getConverted_type()) {
      case ENUM, JSON, BSON, INTERVAL -> metadata.put(TYPE, element.getConverted_type().name());
      case null, default -> {}
    }
    if (element.getLogicalType() != null) {
      read(element.getLogicalType(), metadata);
    }
    return metadata;
  }

  private static void read(LogicalType logical, Map<String, String> metadata) {
    switch (logical.getSetField()) {
      case ENUM, JSON, BSON, UUID, VARIANT, GEOMETRY, GEOGRAPHY ->
          metadata.put(TYPE, logical.getSetField().name());
      case null, default -> {}
    }
    if (logical.isSetTIME() && logical.getTIME().isIsAdjustedToUTC()) {
      metadata.put(TYPE, UTC_TIME);
    }
    if (logical.isSetGEOMETRY() && logical.getGEOMETRY().getCrs() != null) {
      metadata.put(CRS, logical.getGEOMETRY().getCrs());
    }
    if (logical.isSetGEOGRAPHY() && logical.getGEOGRAPHY().getCrs() != null) {
      metadata.put(CRS, logical.getGEOGRAPHY().getCrs());
    }
    if (logical.isSetGEOGRAPHY() && logical.getGEOGRAPHY().getAlgorithm() != null) {
      metadata.put(EDGES, logical.getGEOGRAPHY().getAlgorithm().name());
    }
  }

  static boolean isVariant(SchemaElement element) {
    return element.getLogicalType() != null && element.getLogicalType().isSetVARIANT();
  }

  /// Adds to an element that already has the field's type. An annotation that does not suit that
  /// type, as after a conversion, is left out.
  ///
  /// @param ids those in use, since a column that is selected twice may have its id only once
  public static void write(Field field, SchemaElement element, Set<Integer> ids) {
    Map<String, String> metadata = field.getMetadata();
    String id = metadata.getOrDefault(FIELD_ID, "");
    if (id.matches("\\d{1,10}")
        && Long.parseLong(id) <= Integer.MAX_VALUE
        && ids.add(Integer.parseInt(id))) {
      element.setField_id(Integer.parseInt(id));
    }
    String extension =
        field.getType() instanceof ArrowType.ExtensionType registered
            ? registered.extensionName()
            : metadata.getOrDefault(ArrowType.ExtensionType.EXTENSION_METADATA_KEY_NAME, "");
    String type = metadata.getOrDefault(TYPE, OF_EXTENSION.getOrDefault(extension, ""));
    if (suits(type, Kind.of(field), element)) {
      annotate(type, metadata, element);
    }
  }

  private static boolean suits(String type, Kind kind, SchemaElement element) {
    return switch (type) {
      case "ENUM", "JSON" -> kind == Kind.STRING;
      case "BSON", "GEOMETRY", "GEOGRAPHY" ->
          kind == Kind.BINARY && element.getType() == Type.BYTE_ARRAY;
      case "UUID" -> kind == Kind.BINARY && element.getType_length() == 16;
      case "INTERVAL" -> kind == Kind.BINARY && element.getType_length() == 12;
      case "VARIANT" -> kind == Kind.STRUCT;
      case UTC_TIME -> kind == Kind.TIME;
      default -> false;
    };
  }

  private static void annotate(String type, Map<String, String> metadata, SchemaElement element) {
    element.setLogicalType(
        switch (type) {
          case "ENUM" -> LogicalType.ENUM(new EnumType());
          case "JSON" -> LogicalType.JSON(new JsonType());
          case "BSON" -> LogicalType.BSON(new BsonType());
          case "UUID" -> LogicalType.UUID(new UUIDType());
          case "VARIANT" ->
              LogicalType.VARIANT(new VariantType().setSpecification_version((byte) 1));
          case "GEOMETRY" -> LogicalType.GEOMETRY(new GeometryType().setCrs(metadata.get(CRS)));
          case "GEOGRAPHY" -> LogicalType.GEOGRAPHY(geography(metadata));
          case UTC_TIME ->
              LogicalType.TIME(
                  requireNonNull(element.getLogicalType()).getTIME().setIsAdjustedToUTC(true));
          default -> null;
        });
    switch (type) {
      case "ENUM", "JSON", "BSON", "INTERVAL" ->
          element.setConverted_type(ConvertedType.valueOf(type));
      default -> {}
    }
  }

  private static GeographyType geography(Map<String, String> metadata) {
    GeographyType geography = new GeographyType().setCrs(metadata.get(CRS));
    Arrays.stream(EdgeInterpolationAlgorithm.values())
        .filter(algorithm -> algorithm.name().equals(metadata.get(EDGES)))
        .forEach(geography::setAlgorithm);
    return geography;
  }

  /// Whether the format defines an order of the values, and so allows bounds.
  public static boolean isOrdered(SchemaElement element) {
    LogicalType logical = element.getLogicalType();
    return element.getConverted_type() != ConvertedType.INTERVAL
        && (logical == null || !(logical.isSetGEOMETRY() || logical.isSetGEOGRAPHY()));
  }
}
