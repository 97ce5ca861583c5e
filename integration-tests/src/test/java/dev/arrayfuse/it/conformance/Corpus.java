package dev.arrayfuse.it.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.parse.Ddl;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Loads the `core` tier of case files. `src/test/resources/cases/README.md` has their format.
public final class Corpus {
  private static final Path ROOT = Path.of(System.getProperty("arrayfuse.root", ".."));
  private static final ObjectMapper JSON = new ObjectMapper();

  private Corpus() {}

  /// The project's own cases.
  public static List<Case> own() {
    return load(ROOT.resolve("integration-tests/src/test/resources/cases"));
  }

  /// The corpus beside the checkout; empty if it is not there.
  public static List<Case> shared() {
    Path folder = ROOT.resolve("../shared/conformance");
    return Files.isDirectory(folder) ? load(folder) : List.of();
  }

  public static List<Case> all() {
    return Stream.concat(own().stream(), shared().stream()).toList();
  }

  /// The cases of every JSON file in a folder. Those of one file share one [Table].
  public static List<Case> load(Path folder) {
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
    List<JsonNode> core =
        file.get("cases")
            .valueStream()
            .filter(test -> test.get("tier").asText().equals("core"))
            .toList();
    if (core.isEmpty()) {
      return List.of();
    }
    Table table = table(file);
    return core.stream()
        .map(
            test ->
                new Case(
                    test.get("id").asText(),
                    table,
                    test.get("ansi").asBoolean(),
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
          node.valueStream().map(element -> value(element, array.element())).toList();
      default -> throw new IllegalArgumentException("No core case has the type " + type.sql());
    };
  }

  private static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }
}
