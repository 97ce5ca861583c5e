package dev.arrayfuse.internal.perf.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrayfuse.Lookup;
import dev.arrayfuse.Options;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;

/// The tags of a post, and those that its reader follows: up to 15 strings each, with repeats, from
/// a vocabulary of 50,000. A lookup table has a weight for four in five of those.
final class Tags implements Case {
  private static final int VOCABULARY = 50_000;

  @Override
  public String label() {
    return "tags";
  }

  @Override
  public List<String> select() {
    return List.of(
        "array_distinct(tags)",
        "array_intersect(tags, followed)",
        "size(array_union(tags, followed))",
        "arrays_overlap(tags, followed)",
        "aggregate(tags, 0L, (s, t) -> s + coalesce(lookup('weights', t), 0))");
  }

  @Override
  public Options configure(Options options) {
    return options.withLookup("weights", Weights.TABLE);
  }

  @Override
  public Map<String, Map<?, ?>> lookups() {
    return Map.of("weights", Weights.ROWS);
  }

  /// Made on first use, and kept for as long as the process lives.
  private static final class Weights {
    static final Map<String, Integer> ROWS =
        IntStream.range(0, VOCABULARY)
            .filter(rank -> rank % 5 != 2)
            .boxed()
            .collect(Collectors.toMap(Tags::word, rank -> rank % 300));
    static final Lookup TABLE = table(new RootAllocator());

    private static Lookup table(BufferAllocator allocator) {
      try (VarCharVector tags = new VarCharVector("tag", allocator);
          IntVector weights = new IntVector("weight", allocator)) {
        int row = 0;
        for (Map.Entry<String, Integer> entry : ROWS.entrySet()) {
          tags.setSafe(row, entry.getKey().getBytes(UTF_8));
          weights.setSafe(row++, entry.getValue());
        }
        tags.setValueCount(row);
        weights.setValueCount(row);
        return Lookup.of(tags, weights, allocator);
      }
    }
  }

  @Override
  public TableSource dataset(Scale scale) {
    List<byte[]> words =
        IntStream.range(0, VOCABULARY).mapToObj(rank -> word(rank).getBytes(UTF_8)).toList();
    return new Generated(
        "tags ARRAY<STRING>, followed ARRAY<STRING>",
        scale.rows(),
        (batch, row, random) -> {
          fill(batch, "tags", row, random, words);
          fill(batch, "followed", row, random, words);
        });
  }

  /// From 4 to 17 characters, and different for each rank.
  private static String word(int rank) {
    SplittableRandom random = new SplittableRandom(rank);
    StringBuilder word = new StringBuilder();
    random.ints(random.nextInt(2, 13), 'a', 'z' + 1).forEach(word::appendCodePoint);
    return word + "-" + Integer.toString(rank, Character.MAX_RADIX);
  }

  private static void fill(
      VectorSchemaRoot batch, String column, int row, SplittableRandom random, List<byte[]> words) {
    VarCharVector tags = (VarCharVector) Generated.elements(batch, column);
    Generated.list(
        batch,
        column,
        row,
        random.nextInt(16),
        at -> tags.setSafe(at, words.get(Generated.zipf(random, VOCABULARY))));
  }
}
