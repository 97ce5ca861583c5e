package dev.arrayfuse.internal.expr;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Expr.Column;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Projection.Output;
import dev.arrayfuse.internal.expr.parse.Ddl;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// What the conformance cases cannot say: names, parameters, filters and ArrayFuse's own refusals.
class ResolverTest {
  @Test
  void namesOutputs() {
    Projection projection = Sql.resolve("K, (k), k+ 1 -- more", "(k) * 2, k AS `a``b`, rate r, R");
    assertEquals(
        List.of("k", "k", "k+ 1", "(k) * 2", "a`b", "r", "R"),
        projection.outputs().stream().map(Output::name).toList());
  }

  @Test
  void passesColumnsOfAnyTypeThrough() {
    List<Output> outputs = Sql.resolve("* EXCEPT (k, ZERO, rate, p, a), raw AS r, r").outputs();
    Column raw = new Column(6, new DataType.Opaque("VARIANT"));
    assertEquals(
        List.of(
            new Output("Name", new Column(5, Simple.STRING)),
            new Output("raw", raw),
            new Output("r", raw),
            new Output("r", raw)),
        outputs);
  }

  @Test
  void namesAFieldByItsTextAndAnExpandedOneByItsName() {
    var columns = Ddl.schema("s STRUCT<x: INT, Y: INT>");
    Projection projection =
        Sql.ANSI.resolve(columns, List.of(), List.of("s.x, s.*, * EXCEPT (s.x)"), null);
    assertEquals(
        List.of("s.x", "x", "Y", "s"), projection.outputs().stream().map(Output::name).toList());
  }

  @Test
  void sharesALateralAlias() {
    List<Output> outputs = Sql.resolve("k * k AS square", "-square").outputs();
    assertSame(outputs.get(0).expr(), ((Call) outputs.get(1).expr()).arguments().getFirst());
  }

  @Test
  void readsParametersAndStars() {
    assertEquals(List.of(3), Sql.value("filter(a, x -> x > :low)"));
    assertEquals(List.of(7, 0), Sql.value("array(* EXCEPT (rate, p, a, name, raw))"));
  }

  @Test
  void readsADecimalParameter() {
    assertEquals(new BigDecimal("3.5"), Sql.value("k * :share"));
    assertEquals(1.25, Sql.value("rate * :share"));
    assertEquals(List.of(true, false), Sql.value("array(k > :share, :share <= zero)"));
  }

  @Test
  void takesKeywordsAsNames() {
    var columns = Ddl.schema("end INT, case INT, not INT, date INT, 1st INT, größe INT");
    Projection projection =
        Sql.ANSI.resolve(
            columns, List.of(), List.of("end + date, case, not AS n, 1st * größe"), null);
    assertEquals(4, projection.outputs().size());
  }

  @Test
  void refusesAnAmbiguousColumn() {
    var columns = Ddl.schema("x INT, X INT");
    assertEquals(2, Sql.ANSI.resolve(columns, List.of(), List.of("*"), null).outputs().size());
    SqlException error =
        assertThrows(
            SqlException.class, () -> Sql.ANSI.resolve(columns, List.of(), List.of("x"), null));
    assertEquals("AMBIGUOUS_REFERENCE", error.condition());
  }

  @Test
  void resolvesAFilter() {
    assertEquals(true, Sql.evaluator().evaluate(filter("k > :low")));
    assertEquals(false, Sql.evaluator().evaluate(filter("NULL")));
    assertEquals(
        "DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN",
        assertThrows(SqlException.class, () -> filter("k")).condition());
    assertEquals(
        "UNRESOLVED_COLUMN.WITH_SUGGESTION",
        assertThrows(SqlException.class, () -> filter("nothing > 0")).condition());
  }

  @Test
  void evaluatesConstants() {
    assertEquals(
        new Literal(new BigDecimal("0.3"), new Decimal(2, 1)), Sql.ANSI.constant("0.1 + 0.2"));
    assertEquals(new Literal(Text.of("a\n'"), Simple.STRING), Sql.ANSI.constant("'a\\n' \"'\""));
    assertEquals(
        List.of(2f, 4f), Sql.ANSI.constant("transform(array(1F, 2F), x -> x * 2F)").value());
    assertEquals(
        "DIVIDE_BY_ZERO",
        assertThrows(SqlException.class, () -> Sql.ANSI.constant("1 / 0")).condition());
    assertEquals(
        "UNRESOLVED_COLUMN.WITHOUT_SUGGESTION",
        assertThrows(SqlException.class, () -> Sql.ANSI.constant("k")).condition());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
          raw IS NULL               # UNSUPPORTED_EXPRESSION_TYPE # selected as it is
          array(*)                  # UNSUPPORTED_EXPRESSION_TYPE # VARIANT
          CAST(NULL AS TIME)        # UNSUPPORTED_EXPRESSION_TYPE # TIME
          to_xml(k)                 # UNSUPPORTED_FUNCTION        # `to_xml`
          struct(rate).rat          # FIELD_NOT_FOUND             # did you mean `rate`?
          :counts = :counts         # DATATYPE_MISMATCH.INVALID_ORDERING_TYPE # map_entries
          trnasform(a, x -> x)      # UNRESOLVED_ROUTINE          # did you mean `transform`?
          :lwo                      # UNBOUND_SQL_PARAMETER       # did you mean `low`?
          CAST(k AS DUOBLE)         # UNSUPPORTED_DATATYPE        # did you mean `DOUBLE`?
          [1, 2]                    # PARSE_SYNTAX_ERROR          # array(1, 2, 3)
          aggregate(a, 0, (s, x) -> s + rate) # DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE # CAST(0 AS DOUBLE)
          """)
  void refusesWithAHint(String select, String condition, String words) {
    SqlException error = Sql.compileError(select);
    assertEquals(condition, error.condition());
    assertTrue(error.getMessage().contains(words), error.getMessage());
  }

  private static Expr filter(String text) {
    return Sql.ANSI.resolve(Sql.COLUMNS, Sql.PARAMETERS, List.of("k AS w"), text).filter();
  }
}
