package dev.arrayfuse.internal.io.csv;

import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.io.FileException;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/// The records of a file that have any text, with their lines.
final class Records {
  /// @param followsBlank whether an empty row comes just before it
  record Row(List<String> cells, long line, boolean followsBlank) {
    /// A cell without the spaces around it. Empty if the row ends before it.
    String text(int column) {
      return column < cells.size() ? cells.get(column).strip() : "";
    }

    int filled() {
      return (int) cells.stream().filter(cell -> !cell.isBlank()).count();
    }
  }

  private final String file;
  private final CSVParser parser;
  private final Iterator<CSVRecord> records;

  Records(String file, Reader text, CSVFormat format) throws IOException {
    this.file = file;
    this.parser = CSVParser.parse(text, format);
    this.records = parser.iterator();
  }

  static CSVFormat format(char separator) {
    return CSVFormat.RFC4180.builder().setDelimiter(separator).get();
  }

  /// Null at the end.
  @Nullable Row next() throws IOException {
    for (boolean followsBlank = false; ; followsBlank = true) {
      long line = parser.getCurrentLineNumber() + 1;
      try {
        if (!records.hasNext()) {
          return null;
        }
      } catch (UncheckedIOException e) {
        if (e.getCause() instanceof CSVException) {
          throw error(
              line,
              "a quoted cell is not closed, or text follows its closing quote. Write a quote within a cell twice.");
        }
        throw worded(Objects.requireNonNull(e.getCause()));
      }
      Row row = new Row(List.of(records.next().values()), line, followsBlank);
      for (String cell : row.cells) {
        if (!cell.isBlank()) {
          return row;
        }
      }
    }
  }

  static IOException worded(IOException e) {
    return e instanceof CharacterCodingException
        ? new IOException("it is not UTF-8. Save it as CSV UTF-8", e)
        : e;
  }

  FileException error(long line, String detail) {
    return Condition.MALFORMED_RECORD_IN_PARSING.error("%s, line %d: %s", file, line, detail);
  }
}
