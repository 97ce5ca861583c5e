package dev.arrayfuse.internal.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrayfuse.io.BadRecord;
import dev.arrayfuse.io.FileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/// Takes the rows that cannot be parsed out of a block, so that no half of one reaches a column.
final class BadRows {
  private BadRows() {}

  /// Overwrites them with blanks, which leaves the other rows on their lines.
  ///
  /// @param trial parses a row, and keeps nothing
  static List<BadRecord> remove(Block block, String advice, JsonRows.RowParser trial)
      throws IOException {
    List<BadRecord> bad = new ArrayList<>();
    Block rest = block;
    while (true) {
      JsonRows rows = new JsonRows(rest, advice);
      long parsed = 0;
      try {
        while (rows.next(trial)) {
          parsed = rows.offset();
        }
        return bad;
      } catch (FileException error) {
        Block row = rest.from(rest.afterBlanks(rest.start() + (int) parsed));
        if (row.size() == 0) {
          throw error;
        }
        int end = endOfRow(row);
        String text = new String(row.bytes(), row.start(), end - row.start(), UTF_8);
        bad.add(new BadRecord(row.file(), row.linesBefore() + 1, text.stripTrailing(), error));
        for (int at = row.start(); at < end; at++) {
          row.bytes()[at] = (byte) (row.bytes()[at] == '\n' ? '\n' : ' ');
        }
        rest = row.from(end);
      }
    }
  }

  /// A row is one line. But where that has only the brace, it lasts until a line starts with
  /// another.
  private static int endOfRow(Block row) {
    byte[] bytes = row.bytes();
    int end = row.start();
    while (end < row.end() && bytes[end] != '\n') {
      end++;
    }
    boolean isSpread = bytes[row.start()] == '{' && row.afterBlanks(row.start() + 1) > end;
    while (isSpread && end < row.end() && !(bytes[end - 1] == '\n' && bytes[end] == '{')) {
      end++;
    }
    return end;
  }
}
