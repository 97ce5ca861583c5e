package dev.arrayfuse.internal.parity;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.UserFunction;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.hof.backend.DeviceProvider.Discovery;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.parity.Findings.Mismatch;
import dev.arrayfuse.internal.parity.random.Recipe;
import dev.arrayfuse.internal.parity.random.Table;
import dev.arrayfuse.internal.parity.trial.Setup;
import dev.arrayfuse.parity.Parity;
import dev.arrayfuse.parity.ParityReport;
import dev.arrayfuse.parity.RandomCases;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

class HarnessTest {
  /// Turns a `DOUBLE` zero among the first results of a program with inputs into a negative zero.
  private static final FaultyDevice WRONG_ZERO =
      new FaultyDevice(
          true,
          (program, batch) -> {
            for (int i = 0; i < program.results().size(); i++) {
              if (!program.inputs().isEmpty()
                  && program.results().get(i).storage() == Storage.F64) {
                long values = batch.result(i).reserve(batch.rows());
                for (long row = 0; row < batch.rows(); row++) {
                  if (Native.getLong(values + 8 * row) == 0) {
                    Native.putLong(values + 8 * row, Long.MIN_VALUE);
                  }
                }
              }
            }
          });

  private static final String SUM = "aggregate(a, 0D, (s, x) -> s + x)";

  private final BufferAllocator allocator = new RootAllocator();

  @AfterEach
  void closeAllocator() {
    allocator.close();
  }

  @Test
  void comparesEveryBatchWithItsFailedRowsAndReportsProgress() throws IOException {
    List<Long> progress = new ArrayList<>();
    try (ArrowReader input = input()) {
      ParityReport report =
          Parity.defaults()
              .withProgress(soFar -> progress.add(soFar.rows()))
              .check(
                  input,
                  List.of("*", "transform(a, x -> :n DIV x) AS q"),
                  Options.defaults().withParameter("n", "INT").withFilter("size(a) > 0"),
                  Map.of("n", 12),
                  allocator);
      report.assertPassed();
      assertEquals(List.of(Backend.CPU), report.backends());
      assertEquals(List.of(5L, 10L), progress);
      assertContains(report.text(), "2 expressions in 1 projection, on 10 rows, of which 2 raise");
      assertContains(report.text(), "GPU was not checked: there is no device.");
      assertEquals("1", parse(report.junitXml()).getAttribute("skipped"));
    }
  }

  @Test
  void anExpressionThatDoesNotCompileRaises() {
    ArrayFuseException error =
        assertThrows(
            ArrayFuseException.class, () -> check(FaultyDevice.sound(true), false, "b + 1"));
    assertEquals("UNRESOLVED_COLUMN.WITH_SUGGESTION", error.condition());
  }

  @Test
  void shrinksAWrongBitToOneOutputAndOneRow() throws IOException {
    Findings findings =
        check(WRONG_ZERO, false, "size(a) AS n, a AS b", "IF(n > 0, " + SUM + ", 1D) AS t");
    Mismatch mismatch = findings.mismatches().getFirst();
    assertEquals(1, findings.mismatches().size());
    assertEquals(Backend.GPU, mismatch.backend());
    assertEquals(List.of("aggregate(a, 0D, (s, x) -> s) AS t"), mismatch.select());
    assertEquals(List.of("a = [1, -1]"), mismatch.rows());
    assertEquals("row 0 here is row 2 of the input", mismatch.remark());
    assertEquals("-0.0", mismatch.difference().actual());
    assertEquals(
        "arrayfuse parity --input 'it'\\''s.arrow' --select 'aggregate(a, 0D, (s, x) -> s) AS t'"
            + " --no-ansi --workers 1 --backend gpu",
        mismatch.command());
  }

  @Test
  void shrinkingDropsTheFilterButKeepsTheOtherOptions() throws IOException {
    Options options =
        Options.defaults()
            .withFilter("size(a) > 0")
            .withFixedSizeLists(true)
            .withFunction(
                UserFunction.of(
                    "zero", List.of("INT"), "DOUBLE", IntToDoubleFunction.class, _ -> 0));
    Findings findings =
        check(WRONG_ZERO, false, options, "aggregate(a, zero(size(a)), (s, x) -> s) AS `\u001B`");
    assertEquals("--fixed-size-lists --workers 1", findings.mismatches().getFirst().settings());
    assertContains(Reports.text(findings), "AS `\\u001B`\n");
  }

  @Test
  void theReportsHoldTheMismatch() throws Exception {
    Findings findings = check(WRONG_ZERO, false, SUM);
    assertContains(Reports.text(findings), "MISMATCH (value) on GPU");
    assertContains(Reports.text(findings), "FAILED: 1 mismatch.");

    Element suite = parse(Reports.junitXml(findings));
    assertEquals("1", suite.getAttribute("failures"));
    assertEquals(
        suite.getAttribute("tests"), "" + suite.getElementsByTagName("testcase").getLength());
    assertEquals(
        Reports.text(findings.mismatches().getFirst()),
        suite.getElementsByTagName("failure").item(0).getTextContent());

    JsonNode json = new ObjectMapper().readTree(Reports.json(findings));
    assertFalse(json.get("passed").asBoolean(true));
    assertEquals("<Test & Co>", json.at("/device/name").asText());
    assertEquals(1, json.get("lambdasOnDevice").asInt());
    assertEquals(
        findings.mismatches().getFirst().command(), json.at("/mismatches/0/command").asText());
  }

  @Test
  void aCrashIsAMismatchThatItsProjectionAloneRepeats() {
    FaultyDevice crashing =
        new FaultyDevice(
            true,
            (_, _) -> {
              throw new IllegalStateException("planted");
            });
    Recipe recipe = new Recipe(5, 6, 3, false, Recipe.ALL, true);
    Mismatch mismatch = crashing.harness(false).check(recipe).mismatches().getLast();
    assertEquals(Difference.Kind.CRASH, mismatch.difference().kind());
    assertContains(mismatch.difference().actual(), "IllegalStateException: planted");
    assertEquals(1, mismatch.rowCount());
    assertEquals(
        "arrayfuse parity --seed 5 --expressions 6 --per-projection 3 --numbers-only --projection 1 --backend gpu",
        mismatch.command());
    assertEquals(
        mismatch.select(),
        crashing.harness(false).check(recipe.withOnly(1)).mismatches().getFirst().select());
  }

  @Test
  void requiringAGpuNeedsARealOneThatRanALambda() throws IOException {
    assertTrue(check(FaultyDevice.sound(true), true, SUM).passed());
    assertTrue(check(FaultyDevice.sound(false), false, SUM).passed());
    assertUnmet(check(FaultyDevice.sound(false), true, SUM), "is not one");
    assertUnmet(check(FaultyDevice.sound(true), true, "a"), "no lambda ran on it");
    Discovery none = new Discovery(List.of(), "Install a driver.");
    for (Setup setup :
        List.of(Setup.of(List.of(), true, none), Setup.of(List.of(Backend.GPU), false, none))) {
      assertUnmet(
          new Harness(setup, _ -> {}).check(new Recipe(1, 1, 1, false, 0, true)),
          "Install a driver.");
    }
  }

  @Test
  void refusesSettingsThatWouldCheckNothing() {
    assertThrows(IllegalArgumentException.class, () -> RandomCases.of(1, 0));
    assertThrows(IllegalArgumentException.class, () -> RandomCases.of(1, 40).withPerProjection(0));
    assertThrows(IllegalArgumentException.class, () -> RandomCases.of(1, 40).withProjection(2));
    assertThrows(
        IllegalArgumentException.class, () -> Parity.defaults().withBackends(Backend.REFERENCE));
  }

  private static void assertUnmet(Findings findings, String reason) {
    assertFalse(findings.passed());
    assertContains(Reports.text(findings), reason);
    assertEquals("1", parse(Reports.junitXml(findings)).getAttribute("failures"));
  }

  private static void assertContains(String text, String part) {
    assertTrue(text.contains(part), text);
  }

  private static Element parse(String xml) {
    return assertDoesNotThrow(
        () ->
            DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(xml.getBytes(UTF_8)))
                .getDocumentElement());
  }

  private Findings check(FaultyDevice device, boolean needsGpu, String... select)
      throws IOException {
    return check(device, needsGpu, Options.defaults().withAnsi(false), select);
  }

  private Findings check(FaultyDevice device, boolean needsGpu, Options options, String... select)
      throws IOException {
    try (ArrowReader input = input()) {
      return device
          .harness(needsGpu)
          .check(
              input,
              List.of("--input", "it's.arrow"),
              List.of(select),
              options,
              Map.of(),
              allocator);
    }
  }

  /// The same five rows, twice.
  private ArrowReader input() {
    List<Object> rows =
        Arrays.asList(List.of(4, 2), null, List.of(1, -1), List.of(3, 0, 6), List.of(7));
    Table table =
        new Table(
            List.of(new Table.Column("a", new DataType.Array(DataType.Simple.INT), rows)),
            rows.size(),
            false);
    byte[] bytes =
        table.read(
            allocator,
            batch -> {
              ByteArrayOutputStream out = new ByteArrayOutputStream();
              try (ArrowStreamWriter writer = new ArrowStreamWriter(batch, null, out)) {
                writer.writeBatch();
                writer.writeBatch();
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
              return out.toByteArray();
            });
    return new ArrowStreamReader(new ByteArrayInputStream(bytes), allocator);
  }
}
