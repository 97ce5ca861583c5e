package dev.arrayfuse.internal.io.csv;

import dev.arrayfuse.internal.io.column.Names;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.jspecify.annotations.Nullable;

/// How one file is laid out, as its first rows show.
///
/// @param names a blank one is that of a column with no heading
/// @param line on which the header starts. The rows come after it. 0 if there is none.
record Header(CSVFormat format, List<String> names, long line) {
  /// Of two that fit equally, the first is the less likely to be part of a value.
  static final String SEPARATORS = "\t;|,";

  /// A way to read the first rows, and the number of cells that most of them then have.
  private record Reading(
      CSVFormat format, List<Records.Row> rows, int width, long rowsOfThatWidth) {}

  /// @param given the names of a schema, which stand in for a header that has none of them
  static Header of(String sample, List<String> given) throws IOException {
    // Excel's own way to name the separator.
    boolean isStated = sample.matches("(?si)sep=[^\"\\r\\n][\\r\\n].*");
    Reading best = null;
    for (char separator : (isStated ? sample.substring(4, 5) : SEPARATORS).toCharArray()) {
      Reading reading = read(sample, Records.format(separator), isStated ? 1 : 0);
      if (best == null || score(reading) > score(best) || (score(best) == 0 && separator == ',')) {
        best = reading;
      }
    }
    if (best == null || best.rows.isEmpty()) {
      return new Header(Records.format(','), List.of(), 0);
    }
    Records.Row first = best.rows.get(titles(best));
    List<String> names = first.cells().stream().map(String::strip).toList();
    boolean isSpaced =
        names.size() > 1 && first.cells().stream().skip(1).allMatch(cell -> cell.startsWith(" "));
    CSVFormat format = best.format.builder().setIgnoreSurroundingSpaces(isSpaced).get();
    boolean isData =
        names.size() == given.size() && Collections.disjoint(folded(names), folded(given));
    return isData
        ? new Header(format, given, first.line() - 1)
        : new Header(format, names, first.line());
  }

  private static List<String> folded(List<String> names) {
    return names.stream().map(Names::fold).toList();
  }

  private static long score(Reading reading) {
    return reading.width > 1 ? reading.rowsOfThatWidth : 0;
  }

  private static Reading read(String sample, CSVFormat format, int linesToSkip) throws IOException {
    CSVFormat lenient = format.builder().setLenientEof(true).setTrailingData(true).get();
    Records records = new Records("", new StringReader(sample), lenient);
    List<Records.Row> rows = new ArrayList<>();
    for (Records.Row row = records.next(); row != null; row = records.next()) {
      if (row.line() > linesToSkip) {
        rows.add(row);
      }
    }
    Map.Entry<Integer, Long> commonest =
        rows.stream()
            .collect(Collectors.groupingBy(row -> row.cells().size(), Collectors.counting()))
            .entrySet()
            .stream()
            .max(
                Map.Entry.<Integer, Long>comparingByValue()
                    .thenComparing(Map.Entry.comparingByKey()))
            .orElse(Map.entry(0, 0L));
    return new Reading(format, rows, commonest.getKey(), commonest.getValue());
  }

  /// How many rows stand above the header: those with one cell of text, and short or half-empty
  /// ones that an empty row sets apart.
  private static int titles(Reading reading) {
    List<Records.Row> rows = reading.rows;
    long used =
        IntStream.range(0, reading.width)
            .filter(
                i ->
                    rows.stream()
                        .anyMatch(row -> i < row.cells().size() && !row.cells().get(i).isBlank()))
            .count();
    int titles = 0;
    for (int i = 0; i + 1 < rows.size() && used > 1; i++) {
      Records.Row row = rows.get(i);
      // A table of one column and its row numbers has a header of one name.
      boolean isLone = row.filled() == 1 && (used > 2 || !row.cells().getFirst().isBlank());
      if (!isLone && row.cells().size() >= reading.width && 2L * row.filled() > used) {
        break;
      }
      if ((isLone && titles == i) || rows.get(i + 1).followsBlank()) {
        titles = i + 1;
      }
    }
    return titles;
  }

  /// Whether the row holds values: it is not above the header, nor the header again.
  boolean precedes(Records.Row row) {
    List<String> cells = row.cells();
    return row.line() > line
        && !(names.size() > 1
            && cells.size() == names.size()
            && IntStream.range(0, cells.size())
                .allMatch(i -> cells.get(i).strip().equals(names.get(i))));
  }

  /// Why the row's cells cannot be matched to the names, or null if they can.
  @Nullable String misfit(Records.Row row) {
    List<String> cells = row.cells();
    List<String> longer = cells.size() > names.size() ? cells : names;
    int common = Math.min(cells.size(), names.size());
    return cells.size() == names.size()
            || longer.subList(common, longer.size()).stream().allMatch(String::isBlank)
        ? null
        : "the header has %s cells, and this row has %s. The separator is `%s`: quote a cell that holds it."
            .formatted(names.size(), cells.size(), format.getDelimiterString());
  }

  /// Spark's name for a column with no heading.
  String name(int column) {
    return names.get(column).isEmpty() ? "_c" + column : names.get(column);
  }
}
