package dev.arrayfuse.it.planning;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import dev.arrayfuse.internal.hof.plan.Planner;
import dev.arrayfuse.internal.runtime.place.Devices;
import dev.arrayfuse.it.conformance.Table;
import dev.arrayfuse.it.gpu.Gpu;
import java.io.ByteArrayOutputStream;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// Predicates on strings of the input agree with the reference.
class StringTestsTest {
  private static final List<String> PLAIN =
      List.of("a", "a", "b", "B", " ", "%", "é", "É", "Ⱥ", "𐐀", "abababab");
  private static final List<String> AWKWARD = List.of("Σ", "İ", "ß", "\0", "\n", "\\", "_");

  static final List<String> ON_THE_DEVICE =
      List.of(
          "x = 'abababab'",
          "x IN ('a', '', 'éa', 'aabababab')",
          "x = s",
          "x LIKE 'ababababa%'",
          "x LIKE '%babababab'",
          "x LIKE 'a%é'",
          "contains(x, 'bé')",
          "contains(x, '')",
          "endswith(x, s)");

  static final List<String> BY_ROUTINES =
      List.of(
          "x < 'b'",
          "'éa' <= x",
          "x > s",
          "x BETWEEN 'a' AND 'ab'",
          "length(x) > 3",
          "x LIKE '_a%b_%'",
          "x LIKE '%!%_' ESCAPE '!'",
          "x ILIKE '%É_b%'",
          "x ILIKE 'B%é'",
          "x ILIKE '%𐐨%'",
          "x RLIKE '^(ab)+.?$|[é𐐀]\\\\s'",
          "lower(x) IN ('b', 'é', 'ⱥ')",
          "lower(trim(x)) = lower(s)",
          "instr(x, 'b') = 2",
          "instr(x, s) > 1",
          "substr(x, 2, 1) = 'é'",
          "substr(x, length(s) - 3, length(x) - 2) > 'a'",
          "startswith(substr(x, -2), 'a')",
          "left(x, 2) = s");

  private static List<String> overElements(List<String> tests) {
    return tests.stream().map(test -> "transform(a, x -> " + test + ")").toList();
  }

  @Test
  void agreeWithTheReference() {
    Table table = table(600, 6, true);
    Agreement.assertOn(table, overElements(ON_THE_DEVICE), Options.defaults());
    Agreement.assertOn(table, overElements(BY_ROUTINES), Options.defaults());
    Agreement.assertOn(
        table,
        overElements(List.of("upper(x) < upper(s)", "lower(left(upper(x), 3))", "x LIKE s")),
        Options.defaults());
    Agreement.assertOn(table, List.of("exists(a, x -> x RLIKE s)"), Options.defaults());
  }

  @Test
  void aFallbackNamesTheFunctionAndNotItsConstant() {
    var projection =
        new Resolver(true, ZoneOffset.UTC)
            .resolve(
                Ddl.schema("s STRING"),
                List.of(),
                List.of("s RLIKE 'a.'", "initcap(s) = 'A'"),
                null);
    assertEquals(
        Map.of(0, "rlike has no kernel form", 1, "initcap has no kernel form"),
        Planner.plan(projection, 2).lacking(Devices.model()));
  }

  @Test
  void agreeOnTheDevice() {
    Gpu.device();
    Agreement.assertOn(
        Backend.GPU, table(200, 6, true), overElements(ON_THE_DEVICE), Options.defaults());
  }

  static Table table(int rows, int length, boolean isAwkward) {
    Random random = new Random(1);
    List<List<Object>> values = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      values.add(
          Arrays.asList(
              text(random, 3, isAwkward),
              Stream.generate(() -> text(random, 6, isAwkward)).limit(length).toList()));
    }
    return new Table(Ddl.schema("s STRING, a ARRAY<STRING>"), values);
  }

  /// An awkward one may end a character halfway.
  private static Object text(Random random, int pieces, boolean isAwkward) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int left = random.nextInt(pieces); left > 0; left--) {
      List<String> among = isAwkward && random.nextInt(6) == 0 ? AWKWARD : PLAIN;
      byte[] piece = Text.of(among.get(random.nextInt(among.size()))).bytes();
      bytes.write(piece, 0, isAwkward && random.nextInt(20) == 0 ? 1 : piece.length);
    }
    return random.nextInt(20) == 0 ? null : Text.wrap(bytes.toByteArray());
  }
}
