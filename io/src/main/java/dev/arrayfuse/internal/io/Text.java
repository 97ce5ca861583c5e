package dev.arrayfuse.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.Charsets;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.translate.CharSequenceTranslator;
import org.apache.commons.text.translate.JavaUnicodeEscaper;

/// Text from files, and that text made safe to show on a terminal.
public final class Text {
  /// Control characters, the separators of lines and paragraphs, and the overrides of direction.
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u2028-\\u202e\\u2066-\\u2069]");

  /// Java's escapes leave out DEL.
  private static final CharSequenceTranslator ESCAPER =
      StringEscapeUtils.ESCAPE_JAVA.with(JavaUnicodeEscaper.above(0x7e));

  private Text() {}

  /// Spells out whatever could move the cursor, end the line or reorder the text.
  public static String escapeControls(String text) {
    return CONTROL
        .matcher(text)
        .replaceAll(c -> Matcher.quoteReplacement(ESCAPER.translate(c.group())));
  }

  /// Reads UTF-8, or the encoding that a byte-order mark names. Bytes that are no text in it raise
  /// a [java.nio.charset.CharacterCodingException].
  public static Reader reader(InputStream bytes) throws IOException {
    BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(bytes)
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    return new InputStreamReader(
        in, Charsets.toCharset(in.getBOMCharsetName(), UTF_8).newDecoder());
  }

  /// At most `length` chars of the text, and `...` if there were more.
  public static String cut(String text, int length) {
    if (text.length() <= length) {
      return text;
    }
    boolean splitsPair = Character.isLowSurrogate(text.charAt(length));
    return text.substring(0, splitsPair ? length - 1 : length) + "...";
  }
}
