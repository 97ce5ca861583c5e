package dev.arrayfuse.internal.perf.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrayfuse.Options;
import java.time.ZoneId;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.TimeStampMicroTZVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.StructVector;

/// The visits to a web site over two years, with their events: timestamps in a zone with summer
/// time, and strings. Half the visits have at most 5 events, and a few have over a thousand.
final class Events implements Case {
  private static final long START = 1_704_067_200_000_000L;
  private static final long SPAN = 730 * 86_400_000_000L;

  private static final List<byte[]> KINDS =
      Stream.of("view", "scroll", "click", "search", "add_to_cart", "login", "purchase", "error")
          .map(kind -> kind.getBytes(UTF_8))
          .toList();

  private static final List<String> SECTIONS =
      List.of("/products/", "/search?q=", "/blog/posts/", "/account/orders/", "/checkout/step/");

  @Override
  public String label() {
    return "events";
  }

  @Override
  public List<String> select() {
    return List.of(
        "size(filter(events, e -> e.kind = 'click'))",
        "exists(events, e -> e.kind = 'purchase' AND e.time < started + INTERVAL 10 MINUTES)",
        "transform(filter(events, e -> e.url LIKE '/checkout/%'), e -> e.url)",
        "transform(events, e -> hour(e.time))",
        "transform(events, e -> date_trunc('DAY', e.time))",
        "array_max(transform(events, e -> unix_timestamp(e.time) - unix_timestamp(started)))",
        """
        aggregate(events, 0L, (s, e) -> \
        s + IF(e.kind IN ('view', 'scroll'), coalesce(e.millis, 0), 0))""");
  }

  @Override
  public Options configure(Options options) {
    return options.withTimeZone(ZoneId.of("America/New_York"));
  }

  @Override
  public TableSource dataset(Scale scale) {
    return new Generated(
        """
        started TIMESTAMP, \
        events ARRAY<STRUCT<time: TIMESTAMP, kind: STRING, url: STRING, millis: INT>>""",
        scale.rowsOver(4),
        Events::fill);
  }

  private static void fill(VectorSchemaRoot batch, int row, SplittableRandom random) {
    long started = START + random.nextLong(SPAN);
    ((TimeStampMicroTZVector) batch.getVector("started")).setSafe(row, started);
    StructVector events = (StructVector) Generated.elements(batch, "events");
    // Pareto's distribution.
    int length = (int) Math.min(3 / StrictMath.pow(1 - random.nextDouble(), 0.85), 5000);
    long[] time = {started};
    Generated.list(
        batch,
        "events",
        row,
        length,
        at -> {
          time[0] += random.nextLong(90_000_000);
          String url =
              SECTIONS.get(Generated.zipf(random, SECTIONS.size()))
                  + Generated.zipf(random, 1_000_000);
          events.setIndexDefined(at);
          events.getChild("time", TimeStampMicroTZVector.class).setSafe(at, time[0]);
          events
              .getChild("kind", VarCharVector.class)
              .setSafe(at, KINDS.get(Generated.zipf(random, KINDS.size())));
          events.getChild("url", VarCharVector.class).setSafe(at, url.getBytes(UTF_8));
          if (random.nextInt(10) > 0) {
            events.getChild("millis", IntVector.class).setSafe(at, Generated.zipf(random, 60_000));
          }
        });
  }
}
