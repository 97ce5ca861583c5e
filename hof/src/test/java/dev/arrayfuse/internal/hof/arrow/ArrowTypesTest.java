package dev.arrayfuse.internal.hof.arrow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.parse.Ddl;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArrowTypesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "STRUCT<a: VOID, b: BOOLEAN, c: TINYINT, d: SMALLINT, e: INT, f: BIGINT, g: FLOAT, h: DOUBLE>",
        "STRUCT<a: STRING, b: BINARY, c: DATE, d: TIMESTAMP, e: TIMESTAMP_NTZ, f: TIME(6)>",
        "MAP<STRING, ARRAY<ARRAY<DECIMAL(38,2)>>>",
        "INTERVAL YEAR TO MONTH",
        "INTERVAL DAY TO SECOND"
      })
  void sparkTypesSurviveArrow(String ddl) {
    DataType type = Ddl.type(ddl);
    try (BufferAllocator allocator = new RootAllocator();
        FieldVector vector = ArrowTypes.field("c", type).createVector(allocator)) {
      assertEquals(type, ArrowTypes.dataType(Shape.of(vector.getField(), null)));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          UINT1 | SMALLINT
          UINT2 | INT
          UINT4 | BIGINT
          UINT8 | DECIMAL(20,0)
          FLOAT2 | FLOAT
          LARGEVARCHAR | STRING
          VIEWVARBINARY | BINARY
          DATEMILLI | DATE
          TIMESTAMPNANO | TIMESTAMP_NTZ
          """)
  void otherArrowTypesTakeTheNearestOfSparks(MinorType arrow, String sql) {
    assertEquals(
        sql, ArrowTypes.dataType(Shape.of(Field.nullable("c", arrow.getType()), null)).sql());
  }

  @Test
  void aDictionarysTypeIsOpaqueUnlessTheFieldNamesIt() {
    DictionaryEncoding encoding = new DictionaryEncoding(1, false, new ArrowType.Int(8, true));
    Field inMemory = new Field("c", new FieldType(true, encoding.getIndexType(), encoding), null);
    Field inFile = new Field("c", new FieldType(true, ArrowType.Utf8.INSTANCE, encoding), null);
    assertInstanceOf(DataType.Opaque.class, ArrowTypes.dataType(Shape.of(inMemory, null)));
    assertEquals(DataType.Simple.STRING, ArrowTypes.dataType(Shape.of(inFile, null)));
    assertEquals(inMemory, Shape.of(inFile, null).field());
  }
}
