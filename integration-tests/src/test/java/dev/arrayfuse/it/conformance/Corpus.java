package dev.arrayfuse.it.conformance;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.parse.Ddl;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/// Loads case files. `src/test/resources/cases/README.md` has their format.
/// `-Darrayfuse.cases=REGEX` keeps only the cases in whose id it is found.
public final class Corpus {
  private static final Path ROOT = Path.of(System.getProperty("arrayfuse.root", ".."));
  private static final ObjectMapper JSON = new ObjectMapper();

  private static final Pattern WANTED = Pattern.compile(System.getProperty("arrayfuse.cases", ""));

  private Corpus() {}

  /// The project's own cases.
  public static List<Case> own() {
    List<Case> cases = load(ROOT.resolve("integration-tests/src/test/resources/cases"));
    assertFalse(cases.isEmpty() && WANTED.pattern().isEmpty(), "no case was found");
    return cases;
  }

  /// The corpus beside the checkout; empty if it is not there.
  private static List<Case> shared() {
    Path folder = ROOT.resolve("../shared/conformance");
    return Files.isDirectory(folder) ? load(folder) : List.of();
  }

  /// The same, but the test that asks is skipped if it is not there.
  public static List<Case> sharedOrSkip() {
    List<Case> cases = shared();
    assumeFalse(cases.isEmpty(), "../shared/conformance is absent");
    return cases;
  }

  /// An even sample, from the first case on.
  public static Stream<Case> oneIn(int stride, List<Case> cases) {
    return IntStream.iterate(0, i -> i < cases.size(), i -> i + stride).mapToObj(cases::get);
  }

  public static List<Case> all() {
    return Stream.concat(own().stream(), shared().stream()).toList();
  }

  /// The cases of every JSON file in a folder. Those of one file share one [Table].
  private static List<Case> load(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      List<Case> cases = new ArrayList<>();
      for (Path file : files.filter(path -> path.toString().endsWith(".json")).sorted().toList()) {
        cases.addAll(cases(JSON.readTree(file.toFile())));
      }
      return cases;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Case> cases(JsonNode file) {
    Table table = table(file);
    return elements(file.get("cases"))
        .filter(test -> WANTED.matcher(test.get("id").asText()).find())
        .map(
            test ->
                new Case(
                    test.get("id").asText(),
                    test.get("tier").asText().equals("core"),
                    table,
                    test.get("ansi").asBoolean(),
                    ZoneId.of(test.path("zone").asText("UTC")),
                    texts(test.get("select")),
                    answer(test)))
        .toList();
  }

  private static Table table(JsonNode file) {
    List<Field> columns = Ddl.schema(file.get("schema").asText());
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (JsonNode row : file.get("rows")) {
      rows.add(
          columns.stream().map(column -> value(row.path(column.name()), column.type())).toList());
    }
    return new Table(columns, rows);
  }

  private static Case.Answer answer(JsonNode test) {
    if (test.has("error")) {
      String phase = test.get("phase").asText().toUpperCase(Locale.ROOT);
      return new Case.Failure(test.get("error").asText(), Case.Phase.valueOf(phase));
    }
    List<DataType> types = texts(test.get("types")).stream().map(Ddl::type).toList();
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (JsonNode row : test.get("expect")) {
      List<@Nullable Object> values = new ArrayList<>();
      for (DataType type : types) {
        values.add(value(row.get(values.size()), type));
      }
      rows.add(values);
    }
    return new Case.Rows(types, rows);
  }

  private static @Nullable Object value(JsonNode node, DataType type) {
    if (node.isNull() || node.isMissingNode()) {
      return null;
    }
    return switch (type) {
      case Simple.BOOLEAN -> node.booleanValue();
      case Simple.TINYINT -> Byte.valueOf(node.asText());
      case Simple.SMALLINT -> Short.valueOf(node.asText());
      case Simple.INT -> Integer.valueOf(node.asText());
      case Simple.BIGINT -> Long.valueOf(node.asText());
      case Simple.FLOAT -> Float.valueOf(node.asText());
      case Simple.DOUBLE -> Double.valueOf(node.asText());
      case DataType.Array array ->
          elements(node).map(element -> value(element, array.element())).toList();
      case Simple.STRING -> Text.of(node.textValue());
      case Simple.BINARY -> Text.wrap(HexFormat.of().parseHex(node.textValue()));
      case DataType.Decimal _ -> new BigDecimal(node.textValue());
      case Simple.DATE -> Math.toIntExact(LocalDate.parse(node.asText()).toEpochDay());
      case Simple.TIMESTAMP -> micros(Instant.parse(node.asText()));
      case Simple.TIMESTAMP_NTZ ->
          micros(LocalDateTime.parse(node.asText()).toInstant(ZoneOffset.UTC));
      case DataType.Interval interval when interval.isYearMonth() ->
          Math.toIntExact(Period.parse(node.asText()).toTotalMonths());
      case DataType.Interval _ -> micros(Instant.EPOCH.plus(Duration.parse(node.asText())));
      case DataType.MapOf map -> value(node, Types.entries(map));
      case DataType.Struct(List<Field> fields) -> {
        List<@Nullable Object> values = new ArrayList<>();
        for (Field field : fields) {
          values.add(
              value(
                  node.isArray() ? node.get(values.size()) : node.path(field.name()),
                  field.type()));
        }
        yield values;
      }
      default -> throw new IllegalArgumentException(type.sql() + " cannot have the value " + node);
    };
  }

  /// The product may wrap around, at the least timestamp, and the sum then wraps back.
  private static long micros(Instant instant) {
    return instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000;
  }

  private static List<String> texts(JsonNode array) {
    return elements(array).map(JsonNode::asText).toList();
  }

  /// The Jackson of Spark 4.0 has no method for this.
  private static Stream<JsonNode> elements(JsonNode array) {
    return StreamSupport.stream(array.spliterator(), false);
  }
}
