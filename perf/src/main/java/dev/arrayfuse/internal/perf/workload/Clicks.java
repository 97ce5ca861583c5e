package dev.arrayfuse.internal.perf.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.StructVector;

/// Events whose parameters are a list of keys and values, as analytics tools export them. Eight of
/// the twelve keys become columns.
///
/// @param repeats whether the values are indexes into a dictionary of 5,000 pages, or are all
///   different
record Clicks(boolean repeats) implements Case {
  private static final List<String> TEXTS =
      List.of("page_location", "page_title", "source", "medium", "campaign", "term", "referrer");
  private static final List<String> NUMBERS =
      List.of("session_id", "session_number", "engagement_ms", "entrances", "scrolled");

  @Override
  public String label() {
    return repeats ? "clicks" : "clicks_unique";
  }

  @Override
  public List<String> select() {
    String parameter = "get(filter(params, p -> p.key = '%s'), 0).value.%s";
    return Stream.concat(
            TEXTS.stream().limit(5).map(key -> parameter.formatted(key, "string_value")),
            NUMBERS.stream().limit(3).map(key -> parameter.formatted(key, "int_value")))
        .toList();
  }

  @Override
  public TableSource dataset(Scale scale) {
    return new Generated(
        "params ARRAY<STRUCT<key: STRING, value: STRUCT<string_value: STRING, int_value: BIGINT>>>",
        scale.rows(),
        this::fill,
        repeats);
  }

  private void fill(VectorSchemaRoot batch, int row, SplittableRandom random) {
    StructVector params = (StructVector) Generated.elements(batch, "params");
    StructVector values = params.getChild("value", StructVector.class);
    List<String> keys =
        Stream.concat(TEXTS.stream(), NUMBERS.stream()).filter(_ -> random.nextInt(5) > 0).toList();
    Iterator<String> next = keys.iterator();
    Generated.list(
        batch,
        "params",
        row,
        keys.size(),
        at -> {
          String key = next.next();
          params.setIndexDefined(at);
          values.setIndexDefined(at);
          params.getChild("key", VarCharVector.class).setSafe(at, key.getBytes(UTF_8));
          if (TEXTS.contains(key)) {
            long page = random.nextLong(repeats ? 5_000 : 1L << 40);
            values
                .getChild("string_value", VarCharVector.class)
                .setSafe(
                    at, ("https://shop.example/c/" + page % 40 + "/item-" + page).getBytes(UTF_8));
          } else {
            values.getChild("int_value", BigIntVector.class).setSafe(at, random.nextInt(100_000));
          }
        });
  }

  @Override
  public String queryName() {
    return "clicks";
  }
}
