package dev.arrayfuse.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.arrayfuse.internal.perf.report.Json;
import dev.arrayfuse.io.Output;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.dictionary.DictionaryProvider.MapDictionaryProvider;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PerfVerbTest extends ShellTestBase {
  private static final String QUICK = "perf --warm-up 0 --runs 2 ";
  private static final String SMALL = QUICK + "--rows 40 --cases indexed_transforms ";

  /// The result of a run, without its lines of progress.
  private Shell.Result quietly(String arguments) {
    Shell.Result result = shell.line(arguments);
    return new Shell.Result(
        result.status(), result.bytes(), result.err().replaceAll("(?m)^\\d+ of .*\n", ""));
  }

  private JsonNode json(String arguments) throws IOException {
    return new ObjectMapper().readTree(shell.line(arguments + " --json -").out());
  }

  @Test
  void writesEveryForm() throws Exception {
    String printed =
        shell.line(SMALL + "--markdown ~/r.md --json ~/r.json --html ~/r.html --svg ~/r.svg").out();
    assertEquals(printed, shell.read("r.md"));
    assertTrue(printed.contains("Speed-up over unfused") && printed.contains("10 to 1"), printed);
    assertTrue(shell.read("r.html").contains("<svg") && !shell.read("r.html").contains("src="));
    assertEquals(
        "svg",
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("r.svg").toFile())
            .getDocumentElement()
            .getTagName());
    JsonNode result = new ObjectMapper().readTree(shell.read("r.json")).at("/cases/0");
    assertEquals(List.of("arrayfuse", "stream", "unfused"), result.findValuesAsText("engine"));
    for (JsonNode engine : result.get("measurements")) {
      assertEquals(2, engine.get("warmMs").size());
      assertTrue(engine.at("/operatorMs/1").asDouble() < engine.at("/warmMs/1").asDouble());
      assertTrue(engine.at("/checksums/checked").asBoolean());
    }
  }

  @Test
  void aReportOfTheFirstVersionStillOpensWhole() throws Exception {
    Path old = Path.of(PerfVerbTest.class.getResource("/report-version-1.json").toURI());
    ObjectMapper mapper = new ObjectMapper();
    JsonNode stored = mapper.readTree(old.toFile());
    JsonNode read = mapper.readTree(Json.of(Json.read(old)));
    for (String part :
        List.of(
            "/machine",
            "/setup",
            "/engines",
            "/cases/0/measurements",
            "/cases/0/splits/0/kernelsMs",
            "/targets/0/detail")) {
      assertFalse(stored.at(part).isMissingNode(), part);
      assertEquals(stored.at(part), read.at(part));
    }
    assertTrue(
        shell
            .line(QUICK + "--rows 40 --cases chain --compare " + old)
            .out()
            .contains("Against the earlier report"));
  }

  @Test
  void timesEachQueryOfAResidentTable() throws IOException {
    JsonNode targets = json(SMALL + "--targets resident").get("targets");
    assertEquals(7, targets.size(), "with no device, there is no traffic to judge");
    assertEquals("the best 10 of 5 rows", targets.at("/0/subject").asText());
    assertTrue(
        targets
            .at("/6/detail")
            .asText()
            .matches(".*the first query took .* later ones [\\d.]+, [\\d.]+"),
        targets::toString);
  }

  @Test
  void theFlagsSizeTheData() throws IOException {
    String flags = "--length 8 --batch-rows 16 --partitions 2 --workers 2 --baseline reference";
    JsonNode report = json(SMALL + flags);
    assertEquals(40, report.at("/cases/0/rows").asInt());
    // The input's 320 INTs, the outputs' nine times as many and 320 BIGINTs, and offsets and bits.
    assertEquals(320 * 48, report.at("/cases/0/bytes").asInt(), 3200);
    assertEquals(2, report.at("/setup/workers").asInt());
    assertEquals("reference", report.at("/cases/0/measurements/3/engine").asText());
  }

  @Test
  void timesTheUsersOwnExpressionsAndEscapesThem() throws IOException {
    String select = "--select name,'</pre><script>&'·AS·s,filter(a,x->x>:n) --param n=1";
    JsonNode report = json(QUICK + "--input ~/in.jsonl --rows 2 --html ~/r.html " + select);
    assertEquals(2, report.at("/cases/0/rows").asInt());
    assertEquals(3, report.at("/cases/0/outputs").asInt());
    assertTrue(shell.read("r.html").contains("&lt;/pre&gt;&lt;script&gt;&amp;"));
    assertFalse(shell.read("r.html").contains("<script>"));
  }

  @Test
  void keepsTheDictionariesOfItsInput() throws IOException {
    DictionaryEncoding encoding = new DictionaryEncoding(1, false, null);
    FieldType type = new FieldType(true, encoding.getIndexType(), encoding);
    try (BufferAllocator allocator = new RootAllocator();
        VarCharVector words = new VarCharVector("words", allocator);
        IntVector indexes = new IntVector("w", type, allocator)) {
      words.setSafe(0, "one".getBytes(StandardCharsets.UTF_8));
      words.setValueCount(1);
      IntStream.range(0, 3).forEach(row -> indexes.setSafe(row, 0));
      indexes.setValueCount(3);
      VectorSchemaRoot batch = VectorSchemaRoot.of(indexes);
      DictionaryProvider dictionaries = new MapDictionaryProvider(new Dictionary(words, encoding));
      try (Output output =
          Output.to(folder.resolve("d.arrows")).open(batch.getSchema(), dictionaries)) {
        output.write(batch, dictionaries);
        output.write(batch, dictionaries);
        output.commit();
      }
    }
    JsonNode report = json(QUICK + "--input ~/d.arrows --rows 5 --select w,upper(w)");
    assertEquals(5, report.at("/cases/0/rows").asInt());
  }

  @Test
  void aFailedRunLeavesTheOldReport() throws IOException {
    shell.write("r.json", "old");
    quietly(QUICK + "--input ~/in.jsonl --select transform(a,x->1/x) --json ~/r.json --html ~/h")
        .assertFailed(1, "DIVIDE_BY_ZERO", "row 1");
    assertEquals("old", shell.read("r.json"));
    assertEquals(List.of("in.jsonl", "r.json"), shell.files());
  }

  @Test
  void comparesWithAnOldReportAndMayReplaceIt() throws IOException {
    shell.line(SMALL + "--json ~/r.json").out();
    String instant = shell.read("r.json").replaceAll("\"warmMs\" : \\[.*]", "\"warmMs\" : [1e-6]");
    shell.write("r.json", instant);
    assertTrue(
        shell.line(SMALL + "--compare ~/r.json --json ~/r.json").out().contains("REGRESSION"));
    assertFalse(shell.read("r.json").contains("1e-6"));
    shell
        .line(SMALL + "--compare ~/r.json --html ~/r.json")
        .assertFailed(2, "UNSUPPORTED_OVERWRITE.PATH", "--compare");
  }

  @ParameterizedTest
  @CsvSource({"''", "null", "{}", "[1]", "not JSON"})
  void refusesWhatIsNoReport(String text) throws IOException {
    shell.write("old.json", text);
    shell.line(SMALL + "--compare ~/old.json").assertFailed(1, "FAILED_READ_FILE", "not a report");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aYardstickRunsOnceARoundForAllTheCases() throws IOException {
    shell.write(
        "y",
        """
        #!/bin/sh
        echo "$1 $2 $OMP_NUM_THREADS" >> "$0.log"
        echo "indexed_transforms $2.5 7"
        echo "many_unary_transforms 3"
        """);
    Files.setPosixFilePermissions(
        folder.resolve("y"), PosixFilePermissions.fromString("rwx------"));
    JsonNode report =
        json(
            SMALL
                + "--cases many_unary_transforms --yardstick ~/y --yardstick-batch-rows 128"
                + " --targets speed");
    assertEquals("40 4096 1\n40 128 1\n".repeat(2), shell.read("y.log"));
    assertEquals("[4096.5,4096.5]", report.at("/cases/0/measurements/3/warmMs").toString());
    assertTrue(report.at("/targets/0/detail").asText().endsWith("against 4,097 (+0%) ms"));
    assertTrue(report.at("/targets/2/detail").asText().endsWith("against 129 (+0%) ms"));
    quietly(SMALL + "--cases aggregate_heavy_mix --yardstick ~/y")
        .assertFailed(1, "PEER_FAILED", "no time above 0 for aggregate_heavy_mix");
  }

  @Test
  void measuresTargetsWithoutTheRace() throws IOException {
    JsonNode report =
        json(
            QUICK
                + "--rows 40 --cases aggregate_heavy_mix --batch-rows 16 --targets shapes,allocation");
    assertEquals(0, report.get("cases").size());
    assertEquals(
        List.of("1.5", "1.5", "2.5", "1.0"), report.get("targets").findValuesAsText("limit"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --rows 0                                 | --rows must be at least 1
          --runs 0                                 | --runs must be at least 1
          --length 0                               | --length must be at least 1
          --partitions 0                           | --partitions must be at least 1
          --cases nope                             | no case 'nope'
          --peers nope                             | --peers
          --baseline duckdb                        | not in this run
          --select id                              | give --input
          --json - --html -                        | Only one report
          --yardstick-batch-rows 8                 | needs --yardstick
          --input ~/in.jsonl --select id --peers   | built-in cases
          --input ~/in.jsonl --select id --targets | built-in cases
          --input ~/in.jsonl --select id --length 3| generated data
          """)
  void refusesABadCommand(String flags, String words) {
    shell.line("perf " + flags).assertFailed(2, "INVALID_USAGE", words);
  }
}
