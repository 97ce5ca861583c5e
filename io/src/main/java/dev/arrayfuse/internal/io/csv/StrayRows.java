package dev.arrayfuse.internal.io.csv;

import dev.arrayfuse.internal.io.Text;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/// Refuses the rows of a scanned file that would silently be taken for what they are not.
///
/// @param isTyped whether a column's type is inferred, and is other than text
record StrayRows(Records records, List<CsvColumn> columns, Predicate<CsvColumn> isTyped) {
  private IntStream typed() {
    return IntStream.range(0, columns.size()).filter(i -> isTyped.test(columns.get(i)));
  }

  /// A file with no header would lose its first row.
  void checkIsHeader(Header header) {
    List<Integer> named = typed().filter(i -> !header.names().get(i).isEmpty()).boxed().toList();
    if (!named.isEmpty() && named.stream().allMatch(i -> columns.get(i).takes(header.name(i)))) {
      throw records.error(
          header.line(),
          "the first row looks like values, with \"%s\" where a name should be. Add a header, or give a schema."
              .formatted(Text.cut(header.name(named.getFirst()), 60)));
    }
  }

  /// Units or more names under the header would make every column text. The columns have yet to see
  /// this row.
  void checkIsNoHeader(Records.Row first) {
    List<Integer> filled = typed().filter(i -> !first.text(i).isEmpty()).boxed().toList();
    if (filled.size() > 1 && filled.stream().noneMatch(i -> columns.get(i).takes(first.text(i)))) {
      throw records.error(
          first.line(),
          "the row looks like a second header, with \"%s\" above values of another type. Keep one row of names, or give a schema."
              .formatted(Text.cut(first.text(filled.getFirst()), 60)));
    }
  }

  /// A total would be counted twice.
  void checkIsNoTotal(Records.Row last) {
    String label =
        last.cells().stream().filter(cell -> !cell.isBlank()).findFirst().orElse("").strip();
    if (label.matches("(?i)(grand )?totals?:?|sum:?") && typed().findAny().isPresent()) {
      throw records.error(
          last.line(),
          "the last row looks like a total. Delete it, or give a schema to read it as a row.");
    }
  }
}
