package dev.arrayfuse.internal.expr;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.parse.Ddl;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DdlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          byte                                   | TINYINT
          Long                                   | BIGINT
          dec                                    | DECIMAL(10,0)
          numeric(5)                             | DECIMAL(5,0)
          decimal(38, 38)                        | DECIMAL(38,38)
          varchar(10)                            | STRING
          string collate utf8_lcase              | STRING COLLATE UTF8_LCASE
          string collate system.builtin.UTF8_BINARY | STRING
          timestamp_ltz                          | TIMESTAMP
          timestamp with local time zone         | TIMESTAMP
          timestamp without time zone            | TIMESTAMP_NTZ
          time                                   | TIME(6)
          time(3)                                | TIME(3)
          interval year to month                 | INTERVAL YEAR TO MONTH
          interval hour                          | INTERVAL HOUR
          interval day to second                 | INTERVAL DAY TO SECOND
          geometry(4326)                         | GEOMETRY(4326)
          array<array<array<array<void>>>>       | ARRAY<ARRAY<ARRAY<ARRAY<VOID>>>>
          map<date,array<binary>>                | MAP<DATE, ARRAY<BINARY>>
          struct<>                               | STRUCT<>
          array<struct<>>                        | ARRAY<STRUCT<>>
          struct<a:int not null comment 'x', b real> | STRUCT<a: INT, b: FLOAT>
          """)
  void parsesTypes(String text, String sql) {
    assertEquals(sql, Ddl.type(text).sql());
    assertEquals(Ddl.type(text), Ddl.type(sql));
  }

  @Test
  void parsesSchemasInBothForms() {
    List<Field> fields =
        List.of(new Field("struct", Simple.INT), new Field("a.b", new Array(Simple.DOUBLE)));
    assertEquals(fields, Ddl.schema("struct INT NOT NULL, -- a key\n `a.b` ARRAY<DOUBLE>"));
    assertEquals(fields, Ddl.schema("STRUCT<struct: INT, `a.b`: ARRAY<DOUBLE>>"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a                        | PARSE_SYNTAX_ERROR
          a INT,                   | PARSE_SYNTAX_ERROR
          a ARRAY<INT>>            | PARSE_SYNTAX_ERROR
          a DECIMAL(99999999999)   | PARSE_SYNTAX_ERROR
          a MAP                    | INCOMPLETE_TYPE_DEFINITION.MAP
          a INT(3)                 | UNSUPPORTED_DATATYPE
          a INTERVAL MONTH TO DAY  | UNSUPPORTED_DATATYPE
          a CHAR                   | DATATYPE_MISSING_SIZE
          a DECIMAL(39)            | DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION
          a DECIMAL(4, 5)          | DECIMAL_SCALE_EXCEEDS_PRECISION
          """)
  void refusesBadSchemas(String text, String condition) {
    assertEquals(condition, assertThrows(SqlException.class, () -> Ddl.schema(text)).condition());
  }

  @Test
  void limitsNesting() {
    SqlException error = assertThrows(SqlException.class, () -> Ddl.type("ARRAY<".repeat(100_000)));
    assertEquals("TYPE_TOO_DEEP", error.condition());
  }
}
