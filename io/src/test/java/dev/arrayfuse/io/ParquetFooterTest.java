package dev.arrayfuse.io;

import static dev.arrayfuse.io.Types.DATE;
import static dev.arrayfuse.io.Types.INT;
import static dev.arrayfuse.io.Types.LIST;
import static dev.arrayfuse.io.Types.LONG;
import static dev.arrayfuse.io.Types.STRING;
import static dev.arrayfuse.io.Types.STRUCT;
import static dev.arrayfuse.io.Types.TIMESTAMP;
import static dev.arrayfuse.io.Types.field;
import static dev.arrayfuse.io.Types.one;
import static dev.arrayfuse.io.Types.schema;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.internal.columnar.DeclaredType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.format.BsonType;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.EdgeInterpolationAlgorithm;
import org.apache.parquet.format.EnumType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.GeographyType;
import org.apache.parquet.format.GeometryType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;
import org.apache.parquet.format.VariantType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// What other writers note in a footer. The expected values are Spark 4.3's.
final class ParquetFooterTest extends FileTest {
  private static final String SPARK_SCHEMA = "org.apache.spark.sql.parquet.row.metadata";

  /// @param entries such as `version=2.4.8 timeZone=UTC`
  private static void addSparkEntries(FileMetaData footer, String entries) {
    for (String entry : entries.split(" ", -1)) {
      String[] pair = entry.split("=", -1);
      footer.addToKey_value_metadata(new KeyValue("org.apache.spark." + pair[0]).setValue(pair[1]));
    }
  }

  private Path rewritten(Path file) throws IOException {
    Path copy = folder.resolve("copy.parquet");
    copy(open(file), Output.to(copy));
    return copy;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          version=2.4.8                 | 0000-12-30 | 0001-01-01
          version=2.4.8                 | 1000-03-05 | 1000-02-28
          version=2.4.8                 | 1000-03-06 | 1000-03-01
          version=2.4.8                 | 1582-10-14 | 1582-10-04
          version=2.4.8                 | 1582-10-15 | 1582-10-15
          version=4.3.0 legacyDateTime= | -0044-03-13 | -0044-03-15
          version=4.3.0 legacyINT96=    | 0000-12-30 | 0000-12-30
          version=3.0.0                 | 0000-12-30 | 0000-12-30
          legacyDateTime=               | 0000-12-30 | 0000-12-30
          version=2.4.8 timeZone=UTC                 | 0000-12-30T00:00:00.000001Z | 0001-01-01T00:00:00.000001Z
          version=2.4.8 timeZone=America/Los_Angeles | 0000-12-30T08:00:00Z | 0001-01-01T07:52:58Z
          version=2.4.8 timeZone=America/Los_Angeles | 1883-01-01T09:02:03Z | 1883-01-01T08:55:01Z
          version=2.4.8 timeZone=CET                 | 0000-12-29T23:00:00Z | 0000-12-31T23:00:00Z
          version=2.4.8 timeZone=Asia/Kolkata        | 1900-01-01T00:00:00Z | 1900-01-01T00:00:00Z
          version=2.4.8 timeZone=UTC                 | 0000-12-30T00:00:00  | 0000-12-30T00:00:00
          """)
  void theHybridCalendarIsRebasedOnce(String entries, String stored, String expected)
      throws IOException {
    ArrowType zoneless = new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
    ArrowType type = stored.endsWith("Z") ? TIMESTAMP : stored.contains("T") ? zoneless : DATE;
    // One value is plain, and many come from a dictionary.
    for (int count : new int[] {1, 100}) {
      String row = "{\"v\":[\"%s\"]}\n";
      Path file =
          write("a.parquet", one(LIST, field("e", type)), row.formatted(stored).repeat(count));
      Footers.change(file, footer -> addSparkEntries(footer, entries));
      assertEquals(row.formatted(expected).repeat(count), rows(open(file)));
      assertEquals(row.formatted(expected).repeat(count), rows(open(rewritten(file))));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "version=3.0.3 timeZone=UTC, 0001-01-01T00:00:00Z",
    "version=3.1.0 timeZone=UTC legacyINT96=, 0001-01-01T00:00:00Z",
    "version=3.1.0 timeZone=UTC legacyDateTime=, 0000-12-30T00:00:00Z"
  })
  void int96HasItsOwnMarkAndIsAlwaysAnInstant(String entries, String expected) throws IOException {
    byte[] value =
        ByteBuffer.allocate(12).order(ByteOrder.LITTLE_ENDIAN).putInt(8, 1721424).array();
    String row = "{\"v\":\"" + Base64.getEncoder().encodeToString(value) + "\"}";
    Path file = write("a.parquet", one(new ArrowType.FixedSizeBinary(12)), row);
    Path zoneless =
        write("b.parquet", one(new ArrowType.Timestamp(TimeUnit.MICROSECOND, null)), "");
    List<KeyValue> arrowSchema = Footers.read(zoneless).getKey_value_metadata();
    Footers.change(
        file,
        footer -> {
          footer.getSchema().getLast().setType(Type.INT96);
          footer
              .getRow_groups()
              .getFirst()
              .getColumns()
              .getFirst()
              .getMeta_data()
              .setType(Type.INT96);
          addSparkEntries(footer.setKey_value_metadata(arrowSchema), entries);
        });
    assertEquals("{\"v\":\"" + expected + "\"}\n", rows(open(file)));
  }

  @Test
  void sparksTypesAreReadAndWrittenBack() throws IOException {
    String json =
        """
        {'type':'struct','fields':[
        {'name':'m','type':'interval month','nullable':true,'metadata':{}},
        {'name':'d','type':'interval day to second','nullable':true,'metadata':{}},
        {'name':'a','type':{'type':'array','elementType':'string','containsNull':true},
        'nullable':true,'metadata':{'__COLLATIONS':{'a.element':'spark.UTF8_LCASE'}}}]}"""
            .replace('\'', '"')
            .replace("\n", "");
    Path file =
        write(
            "a.parquet",
            schema(field("m", INT), field("d", LONG), field("a", LIST, field("e", STRING))),
            "{'m':14,'d':1500000,'a':['BLUE']}");
    Footers.change(
        file, footer -> footer.addToKey_value_metadata(new KeyValue(SPARK_SCHEMA).setValue(json)));
    for (Path each : List.of(file, rewritten(file))) {
      try (Input input = open(each)) {
        List<Field> fields = input.schema().getFields();
        assertEquals("INTERVAL MONTH", DeclaredType.of(fields.getFirst()));
        assertEquals(
            "STRING COLLATE UTF8_LCASE",
            DeclaredType.of(fields.getLast().getChildren().getFirst()));
        assertEquals(json, input.schema().getCustomMetadata().get(SPARK_SCHEMA));
        assertEquals("{\"m\":\"P1Y2M\",\"d\":\"PT1.5S\",\"a\":[\"BLUE\"]}\n", rows(input.read()));
      }
    }
  }

  @Test
  void annotationsAndFieldIdsPassThrough() throws IOException {
    ArrowType binary = ArrowType.Binary.INSTANCE;
    Path file =
        write(
            "a.parquet",
            schema(
                field("enum", STRING),
                field("json", STRING),
                field("bson", binary),
                field("uuid", new ArrowType.FixedSizeBinary(16)),
                field("geometry", binary),
                field("geography", binary),
                field("variant", STRUCT, field("metadata", binary), field("value", binary))),
            "{'enum':'a'}");
    GeographyType geography = new GeographyType().setAlgorithm(EdgeInterpolationAlgorithm.KARNEY);
    List<LogicalType> types =
        List.of(
            LogicalType.ENUM(new EnumType()),
            LogicalType.JSON(new JsonType()),
            LogicalType.BSON(new BsonType()),
            LogicalType.UUID(new UUIDType()),
            LogicalType.GEOMETRY(new GeometryType().setCrs("EPSG:3857")),
            LogicalType.GEOGRAPHY(geography),
            LogicalType.VARIANT(new VariantType().setSpecification_version((byte) 1)));
    Footers.change(
        file,
        footer -> {
          for (int i = 0; i < types.size(); i++) {
            SchemaElement element = footer.getSchema().get(i + 1).setField_id(10 + i);
            element.setLogicalType(types.get(i));
            if (i < 3) {
              element.setConverted_type(ConvertedType.valueOf(types.get(i).getSetField().name()));
            }
          }
        });
    assertEquals(Footers.read(file).getSchema(), Footers.read(rewritten(file)).getSchema());
  }
}
