package dev.arrayfuse.internal.cli;

import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.expr.parse.Parser;
import dev.arrayfuse.internal.io.Condition;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/// Reads a select list that has commas between its outputs, as in SQL, or else one output a line.
final class SelectFile {
  /// A line that cannot start an output: blank, indented, a comment, a comma or an alias.
  private static final Pattern CONTINUATION = Pattern.compile("(?i)$|\\s|--|/\\*|,|AS\\s");

  /// The blank lines before each output add up quadratically, so later ones count from their own
  /// start.
  private static final int LAST_NUMBERED_LINE = 2_000;

  private SelectFile() {}

  static List<String> read(Path file) {
    String text = text(file);
    if (text.isBlank()) {
      throw Failure.usage(file + " holds no expression.");
    }
    return Stacks.deep(() -> outputsIn(text) > 1 ? List.of(text) : byLine(text));
  }

  private static String text(Path file) {
    try {
      byte[] bytes = Files.readAllBytes(file);
      boolean hasUtf16Mark = bytes.length > 0 && (bytes[0] & 0xFE) == 0xFE;
      Charset charset = hasUtf16Mark ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8;
      String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.replaceFirst("^\uFEFF", "");
    } catch (CharacterCodingException _) {
      throw Condition.FAILED_READ_FILE.error("Cannot read %s: it is not UTF-8 text.", file);
    } catch (IOException e) {
      throw Condition.readFailure(file.toString(), e);
    }
  }

  private static List<String> byLine(String text) {
    List<String> outputs = new ArrayList<>();
    StringBuilder output = new StringBuilder();
    int number = 0;
    for (String line : text.lines().toList()) {
      if (!CONTINUATION.matcher(line).lookingAt() && outputsIn(output.toString()) > 0) {
        outputs.add(output.toString());
        // So that an error gives the file's own line number.
        output = new StringBuilder().repeat('\n', number <= LAST_NUMBERED_LINE ? number : 0);
      }
      output.append(line).append('\n');
      number++;
    }
    outputs.add(output.toString());
    return outputs;
  }

  /// 0 if the text is not a whole select list.
  private static int outputsIn(String text) {
    try {
      return Parser.selectList(text).size();
    } catch (SqlException _) {
      return 0;
    }
  }
}
