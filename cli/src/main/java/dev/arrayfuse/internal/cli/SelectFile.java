package dev.arrayfuse.internal.cli;

import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.expr.parse.Parser;
import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;

/// Reads a select list that has commas between its outputs, as in SQL, or else one output a line.
final class SelectFile {
  /// The blank lines before each output add up quadratically, so later ones count from their own
  /// start.
  private static final int LAST_NUMBERED_LINE = 2_000;

  private SelectFile() {}

  static List<String> read(Path file) {
    String text = text(file);
    if (text.isBlank()) {
      throw Failure.usage(file + " holds no expression.");
    }
    return Failure.blamingCommand(() -> Stacks.deep(() -> lists(text)));
  }

  /// Of a file that is past the limit, only enough to be refused.
  private static String text(Path file) {
    try (InputStream bytes = Files.newInputStream(file)) {
      StringWriter text = new StringWriter();
      IOUtils.copyLarge(Text.reader(bytes), text, 0, Limits.EXPRESSION_CHARACTERS + 1L);
      return text.toString();
    } catch (CharacterCodingException _) {
      throw Condition.FAILED_READ_FILE.error("Cannot read %s: it is not UTF-8 text.", file);
    } catch (IOException e) {
      throw Condition.readFailure(file.toString(), e);
    }
  }

  private static List<String> lists(String text) {
    try {
      if (Parser.selectList(text).size() > 1) {
        return List.of(text);
      }
    } catch (SqlException withCommas) {
      try {
        return byLine(text);
      } catch (SqlException withLines) {
        // The form that reads further is the one that was meant. A limit, at -1, is furthest.
        throw Integer.compareUnsigned(withLines.offset(), withCommas.offset()) > 0
            ? withLines
            : withCommas;
      }
    }
    return byLine(text);
  }

  private static List<String> byLine(String text) {
    List<Integer> starts = Parser.startsOfLists(text);
    List<String> lists = new ArrayList<>();
    long lines = 0;
    for (int i = 0; i < starts.size(); i++) {
      String list =
          text.substring(
              i == 0 ? 0 : starts.get(i),
              i + 1 < starts.size() ? starts.get(i + 1) : text.length());
      // So that an error gives the file's own line number.
      lists.add("\n".repeat(lines <= LAST_NUMBERED_LINE ? (int) lines : 0) + list);
      lines += list.lines().count();
    }
    return lists;
  }
}
