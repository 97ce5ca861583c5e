package dev.arrayfuse.internal.spark;

import static dev.arrayfuse.internal.spark.Twins.ours;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.appender.WriterAppender;
import org.apache.spark.sql.classic.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// What the plugin takes unless it is forced, and what it says of the rest. Nothing is run.
class SettingsTest {
  private static final SparkSession SESSION = session();

  private static SparkSession session() {
    SparkSession session = LocalSpark.unforced();
    session.conf().set("spark.sql.adaptive.enabled", false);
    session.conf().set("spark.arrayfuse.explain", true);
    Tables.register(session);
    return session;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT $many FROM t                                                  | 1 | ArrayFuse takes Project
          SELECT transform(a, x -> x + k), filter(a, x -> x > 0) FROM t        | 1 | ArrayFuse takes Project
          SELECT transform(a, x -> x + 1) FROM t                               | 0 | Left to Spark: with arrays of 4 elements, conversion would cost
          SELECT id FROM t WHERE exists(a, x -> x > 1)                         | 0 | conversion would cost
          SELECT transform(a, x -> upper(s) = 'A'), filter(a, x -> s LIKE x) FROM t | 1 | ArrayFuse takes Project
          SELECT $many, transform(a, x -> to_json(struct(x))) FROM t           | 0 | conversion would cost
          SELECT transform(a, x -> aes_encrypt(s, s, 'ECB')) FROM t            | 0 | Left to Spark: ArrayFuse does not have aes_encrypt
          SELECT transform(a, x -> xpath_int(s, 'b') + x) FROM t               | 0 | does not have xpath_int
          SELECT transform(a, x -> parse_url(s, 'HOST')) FROM t                | 0 | in Project transform(a, x -> parse_url(s, HOST))
          SELECT transform(a, x -> x * 1.25BD * id * id > 9) FROM t            | 1 | ArrayFuse takes Project
          SELECT $many, transform(a, x -> x + rand()) FROM t                   | 1 | rand is not deterministic
          SELECT IF(rand() < 0.1, struct($many), NULL) FROM t                  | 0 | Spark evaluates it only in some rows
          SELECT * FROM (SELECT id, $many FROM t) JOIN range(2) USING (id)     | 0 | only for the rows that the node above keeps
          SELECT transform(collect_list(k), x -> x + 1) FROM t                 | 0 | it is computed from the results of an aggregate
          SELECT 1 FROM t l JOIN t r ON exists(l.a, x -> x = r.k)              | 0 | it is no projection, filter, generator or aggregate
          """)
  void saysWhatItTakesAndWhyItLeavesTheRest(String query, int nodes, String note) {
    String many =
        "transform(a, x -> x + 1), transform(a, x -> x * k), filter(a, x -> x > k), aggregate(a, 0, (n, x) -> n + x)";
    String log = logOf(query.replace("$many", many), nodes);
    assertTrue(log.contains(note), log);
  }

  @Test
  void theSizeOfACachedTableTellsLongArraysFromShortOnes() {
    for (int length : new int[] {3, 96}) {
      SESSION.sql(
          "CACHE TABLE sized AS SELECT id, array_repeat(id, %d) a FROM t".formatted(length));
      try {
        logOf("SELECT transform(a, x -> x + 1) FROM sized", length == 3 ? 0 : 1);
        logOf("SELECT filter(a, x -> array_contains(a, x + 1)) FROM sized", length == 3 ? 0 : 1);
      } finally {
        SESSION.catalog().dropTempView("sized");
      }
    }
  }

  @Test
  void aFooterTellsLongArraysFromShortOnes() {
    for (int length : new int[] {3, 96}) {
      String path = LocalSpark.folder().resolve("sized").toString();
      SESSION
          .sql(
              "SELECT array_repeat(id, %d) A, array_repeat(id, %d) unread FROM t"
                  .formatted(length, 99 - length))
          .write()
          .parquet(path);
      logOf(
          "SELECT transform(a, x -> x + 1), unread FROM parquet.`" + path + "`",
          length == 3 ? 0 : 1);
    }
  }

  @Test
  void aFileThatCannotBeReadIsLeftToTheScan() throws IOException {
    Path folder = LocalSpark.folder();
    Files.writeString(folder.resolve("cut.parquet"), "no Parquet file at all");
    SESSION.read().schema("a ARRAY<INT>").parquet(folder.toString()).createOrReplaceTempView("cut");
    logOf("SELECT transform(a, x -> x + 1) FROM cut", 0);
  }

  @Test
  void aLongExpressionTakesOneShortLine() {
    List<String> lines =
        logOf("SELECT transform(a, x -> rand()" + " + x".repeat(200) + ") FROM t", 0)
            .lines()
            .toList();
    assertEquals("Left to Spark: rand is not deterministic", lines.getFirst());
    assertTrue(lines.stream().allMatch(line -> line.length() < 120), lines::toString);
  }

  @Test
  void aWrongSettingIsNamed() {
    SparkSession session = session();
    session.conf().set("spark.arrayfuse.backend", "cuda");
    assertEquals(
        "spark.arrayfuse.backend must be one of [auto, cpu, gpu, reference], not 'cuda'.",
        assertThrows(
                IllegalArgumentException.class,
                () -> session.table("t").queryExecution().executedPlan())
            .getMessage());
  }

  /// Plans the query, and asserts how many of our nodes it has.
  private static String logOf(String sql, int nodes) {
    StringWriter log = new StringWriter();
    Appender appender = WriterAppender.newBuilder().setName("test").setTarget(log).build();
    appender.start();
    Logger logger = (Logger) LogManager.getLogger("dev.arrayfuse.spark");
    logger.addAppender(appender);
    logger.setAdditive(false);
    logger.setLevel(Level.WARN);
    try {
      assertEquals(
          nodes, ours(SESSION.sql(sql).queryExecution().executedPlan()).size(), log::toString);
    } finally {
      logger.removeAppender(appender);
    }
    return log.toString();
  }
}
