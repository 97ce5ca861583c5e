package dev.arrayfuse.internal.io.parquet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.arrayfuse.internal.columnar.DeclaredType;
import dev.arrayfuse.internal.columnar.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.parquet.format.Type;

/// What Spark notes in a footer and heeds when it reads: the types that Parquet has no words for,
/// and the calendar of the dates and timestamps.
public final class SparkFooter {
  static final String SCHEMA = "org.apache.spark.sql.parquet.row.metadata";
  static final String COLLATIONS = "__COLLATIONS";

  private static final String VERSION = "org.apache.spark.version";
  private static final String LEGACY_DATES = "org.apache.spark.legacyDateTime";
  private static final String LEGACY_INT96 = "org.apache.spark.legacyINT96";
  private static final String TIME_ZONE = "org.apache.spark.timeZone";

  private static final String YEAR_MONTH = "interval (year|month|year to month)";
  private static final String DAY_TIME =
      "interval (day|hour|minute|second)( to (hour|minute|second))?";

  private final Map<String, String> entries;
  private final boolean hasHybridDates;
  private final boolean hasHybridInt96;

  /// A type in Spark's JSON. The collations within a field are listed beside it, by path.
  private record Declared(JsonNode type, JsonNode collations, String path) {
    Declared part(String key, String step) {
      return new Declared(type.path(key), collations, path + "." + step);
    }
  }

  public SparkFooter(Map<String, String> entries) {
    this.entries = entries;
    this.hasHybridDates = isHybrid("3.0.0", LEGACY_DATES);
    this.hasHybridInt96 = isHybrid("3.1.0", LEGACY_INT96);
  }

  /// Spark compares the versions as text too.
  private boolean isHybrid(String firstProlepticVersion, String mark) {
    String version = entries.get(VERSION);
    return version != null
        && (version.compareTo(firstProlepticVersion) < 0 || entries.containsKey(mark));
  }

  /// The entries that are still true of the rows once they are read. With the others, a copy would
  /// be rebased a second time.
  public Map<String, String> lastingEntries() {
    Map<String, String> lasting = new LinkedHashMap<>(entries);
    if (hasHybridDates || hasHybridInt96) {
      lasting.keySet().removeAll(Set.of(VERSION, LEGACY_DATES, LEGACY_INT96, TIME_ZONE));
    }
    return lasting;
  }

  /// The columns as Spark reads them.
  public List<Node> apply(List<Node> columns) {
    return members(columns, schema());
  }

  private JsonNode schema() {
    String json = entries.get(SCHEMA);
    try {
      return json == null ? MissingNode.getInstance() : Json.MAPPER.readTree(json);
    } catch (JsonProcessingException _) {
      // Spark too goes by the Parquet types then.
      return MissingNode.getInstance();
    }
  }

  /// Made only for a file that needs it.
  private static final class Json {
    static final ObjectMapper MAPPER = new ObjectMapper();
  }

  /// By name, since another tool may have carried the entry over to fewer columns.
  private List<Node> members(List<Node> members, JsonNode struct) {
    Map<String, JsonNode> fields = new HashMap<>();
    struct.path("fields").forEach(field -> fields.put(field.path("name").asText(), field));
    List<Node> applied = new ArrayList<>();
    for (Node member : members) {
      String name = member.field().getName();
      JsonNode field = fields.getOrDefault(name, MissingNode.getInstance());
      JsonNode collations = field.path("metadata").path(COLLATIONS);
      applied.add(apply(member, new Declared(field.path("type"), collations, name)));
    }
    return applied;
  }

  private Node apply(Node node, Declared declared) {
    if (declared.type.has("sqlType")) {
      return apply(node, new Declared(declared.type.path("sqlType"), declared.collations, ""));
    }
    if (node.leaf() != null) {
      return leaf(node, node.leaf().type(), declared);
    }
    Node first = node.children().getFirst();
    return switch (Kind.of(node.field())) {
      case LIST ->
          node.withChildren(List.of(apply(first, declared.part("elementType", "element"))));
      case MAP -> {
        Node key = apply(first.children().getFirst(), declared.part("keyType", "key"));
        Node value = apply(first.children().getLast(), declared.part("valueType", "value"));
        yield node.withChildren(List.of(first.withChildren(List.of(key, value))));
      }
      default ->
          declared.type.asText().equals("variant")
              ? declare(node, DeclaredType.VARIANT)
              : node.withChildren(members(node.children(), declared.type));
    };
  }

  private Node leaf(Node node, LeafType stored, Declared declared) {
    String name = declared.type.asText();
    String sql = name.toUpperCase(Locale.ROOT);
    String collation = declared.collations.path(declared.path).asText();
    ArrowType arrow = stored.arrow();
    if (isHybrid(stored)) {
      String zone = entries.get(TIME_ZONE);
      return node.withType(
          stored.in(
              new HybridCalendar(
                  zone == null ? TimeZone.getDefault() : TimeZone.getTimeZone(zone))));
    }
    if (arrow.equals(new ArrowType.Int(32, true)) && name.matches(YEAR_MONTH)) {
      return declare(
          node.withType(stored.as(new ArrowType.Interval(IntervalUnit.YEAR_MONTH))), sql);
    }
    if (arrow.equals(new ArrowType.Int(64, true)) && name.matches(DAY_TIME)) {
      return declare(node.withType(stored.as(new ArrowType.Duration(TimeUnit.MICROSECOND))), sql);
    }
    if (arrow instanceof ArrowType.Binary && name.startsWith("geo")) {
      return declare(
          node, name.replaceFirst("^geometry", "GEOMETRY").replaceFirst("^geography", "GEOGRAPHY"));
    }
    // Early versions did not annotate their strings.
    boolean isBareString = arrow instanceof ArrowType.Binary && name.equals("string");
    Node text = isBareString ? node.withType(stored.as(ArrowType.Utf8.INSTANCE)) : node;
    // Before the dot is the collation's provider.
    String order = collation.substring(collation.indexOf('.') + 1);
    return Kind.of(text.field()) == Kind.STRING && !order.isEmpty() && !order.equals("UTF8_BINARY")
        ? declare(text, DeclaredType.COLLATED_STRING + order)
        : text;
  }

  private boolean isHybrid(LeafType type) {
    return switch (type.arrow()) {
      case ArrowType.Date _ -> hasHybridDates;
      case ArrowType.Timestamp timestamp ->
          type.physical() == Type.INT96
              ? hasHybridInt96
              : hasHybridDates && timestamp.getTimezone() != null;
      default -> false;
    };
  }

  private static Node declare(Node node, String type) {
    return node.withField(DeclaredType.declare(node.field(), type));
  }
}
