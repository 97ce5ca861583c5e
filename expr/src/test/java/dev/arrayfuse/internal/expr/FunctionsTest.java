package dev.arrayfuse.internal.expr;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.function.Definition.Scalar;
import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.Intrinsic;
import dev.arrayfuse.internal.expr.function.MissingFunctions;
import dev.arrayfuse.internal.expr.parse.Ddl;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FunctionsTest {
  private static final List<DataType.Field> COLUMNS =
      Ddl.schema(
          "u VOID, p BOOLEAN, y BYTE, h SHORT, k INT, n LONG, r FLOAT, d DOUBLE, a ARRAY<INT>");

  /// Methods are found by name when first used, so only a call can show that one is missing.
  @Test
  void everyScalarLinksAtEveryTypeThatItAccepts() {
    List<String> operands = List.of("u", "p", "y", "h", "k", "n", "r", "d", "a", "1.5", "'1'");
    List<String> argumentLists = new ArrayList<>(operands);
    operands.forEach(left -> operands.forEach(right -> argumentLists.add(left + ", " + right)));
    Set<Intrinsic> seen = EnumSet.of(Intrinsic.CAST);
    Functions.all()
        .forEach(
            (name, definition) -> {
              if (definition instanceof Scalar scalar) {
                assertNotNull(scalar.intrinsic(), name);
                seen.addAll(Stacks.deep(() -> intrinsicsOfCalls(name, argumentLists)));
              }
            });
    assertEquals(EnumSet.allOf(Intrinsic.class), seen);
  }

  @Test
  void theManualListsEveryFunctionAndSparkHasIt() throws IOException {
    String manual =
        Files.readString(Path.of(System.getProperty("arrayfuse.root"), "docs/language.md"));
    for (String name : Functions.all().keySet()) {
      if (Character.isLetter(name.charAt(0))) {
        assertTrue(MissingFunctions.isInSpark(name), name);
        assertTrue(manual.matches("(?si).*`[^`]*\\b" + name + "\\b.*"), name);
      }
    }
  }

  private static List<Intrinsic> intrinsicsOfCalls(String name, List<String> argumentLists) {
    List<Intrinsic> intrinsics = new ArrayList<>();
    for (String arguments : argumentLists) {
      try {
        List<String> select = List.of("`" + name + "`(" + arguments + ")");
        if (Sql.ANSI.resolve(COLUMNS, List.of(), select, null).outputs().getFirst().expr()
            instanceof Call call) {
          assertEquals(
              call.overload().parameters(), call.arguments().stream().map(Expr::type).toList());
          intrinsics.add(call.overload().intrinsic());
        }
      } catch (SqlException refusal) {
        assertTrue(
            refusal
                .condition()
                .matches(
                    "DATATYPE_MISMATCH.*|WRONG_NUM_ARGS.*|UNSUPPORTED_EXPRESSION_TYPE|CAST_INVALID_INPUT"),
            refusal.condition());
      }
    }
    return intrinsics;
  }
}
