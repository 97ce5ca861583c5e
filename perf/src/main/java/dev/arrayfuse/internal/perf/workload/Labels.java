package dev.arrayfuse.internal.perf.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.apache.arrow.vector.VarCharVector;

/// Up to 16 labels in a row, such as ` Topic-7/Sub-7 `, which are cleaned and cut.
///
/// @param repeats whether they are indexes into a dictionary of 50,000, or are all different
record Labels(boolean repeats) implements Case {
  private static final int VOCABULARY = 50_000;
  private static final int LONGEST = 16;

  @Override
  public String label() {
    return repeats ? "text" : "text_unique";
  }

  @Override
  public List<String> select() {
    return List.of(
        "transform(tags, t -> lower(trim(t)))",
        "transform(tags, t -> concat('#', split_part(t, '/', 2)))");
  }

  @Override
  public TableSource dataset(Scale scale) {
    return new Generated(
        "tags ARRAY<STRING>",
        scale.rows(),
        (batch, row, random) -> {
          VarCharVector tags = (VarCharVector) Generated.elements(batch, "tags");
          Generated.list(
              batch,
              "tags",
              row,
              random.nextInt(LONGEST + 1),
              at -> {
                long number = random.nextLong(repeats ? VOCABULARY : 1L << 40);
                tags.setSafe(
                    at,
                    (" ".repeat((int) (number % 3))
                            + "Topic-"
                            + Long.toString(number, repeats ? 10 : 36)
                            + "/Sub-"
                            + number % 97
                            + " ")
                        .getBytes(UTF_8));
              });
        },
        repeats);
  }

  @Override
  public String queryName() {
    return "text";
  }
}
