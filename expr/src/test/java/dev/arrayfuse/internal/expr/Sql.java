package dev.arrayfuse.internal.expr;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.eval.Evaluator;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;

/// Resolves and evaluates text against one row.
final class Sql {
  static final Resolver ANSI = new Resolver(true, ZoneOffset.UTC);
  static final List<Field> COLUMNS =
      Ddl.schema("k INT, zero INT, rate DOUBLE, p BOOLEAN, a ARRAY<INT>, Name STRING, raw VARIANT");
  static final List<Field> PARAMETERS =
      Ddl.schema("low INT, share DECIMAL(1,1), counts MAP<INT, INT>");
  static final List<Object> ROW =
      Arrays.asList(7, 0, 2.5, true, List.of(1, 2, 3), Text.of("n"), null);

  private Sql() {}

  static Projection resolve(String... select) {
    return ANSI.resolve(COLUMNS, PARAMETERS, List.of(select), null);
  }

  static Evaluator evaluator() {
    return new Evaluator(ROW::get, List.<Object>of(2, new BigDecimal("0.5"), List.of())::get);
  }

  /// The value of the last output.
  static Object value(String... select) {
    return evaluator().evaluate(resolve(select).outputs().getLast().expr());
  }

  static SqlException compileError(String... select) {
    return assertThrows(SqlException.class, () -> resolve(select));
  }

  static SqlException runError(String select) {
    Expr expr = resolve(select).outputs().getFirst().expr();
    return assertThrows(SqlException.class, () -> evaluator().evaluate(expr));
  }
}
