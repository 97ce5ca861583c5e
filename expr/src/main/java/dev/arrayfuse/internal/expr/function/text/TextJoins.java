package dev.arrayfuse.internal.expr.function.text;

import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.table.Site;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What the array functions do with strings.
public final class TextJoins {
  private TextJoins() {}

  public static Text concat(Object[] texts, Outcome outcome) {
    return join(Arrays.asList(texts), Utf8.EMPTY, outcome);
  }

  public static Text join(List<?> texts, Text separator, Outcome outcome) {
    return joinReplacingNulls(texts, separator, null, outcome);
  }

  /// @param replacement what stands for a null element, which is otherwise skipped
  public static Text joinReplacingNulls(
      List<?> texts, Text separator, @Nullable Text replacement, Outcome outcome) {
    byte[] between = separator.bytes();
    List<byte[]> parts = new ArrayList<>(texts.size());
    long length = 0;
    for (Object element : texts) {
      Text part = element == null ? replacement : (Text) element;
      if (part != null) {
        length += (parts.isEmpty() ? 0L : between.length) + part.bytes().length;
        parts.add(part.bytes());
      }
      if (Strings.isTooLarge(length, outcome)) {
        return Utf8.EMPTY;
      }
    }
    byte[] joined = new byte[(int) length];
    int end = 0;
    for (int i = 0; i < parts.size(); i++) {
      end = append(parts.get(i), joined, i == 0 ? 0 : append(between, joined, end));
    }
    return Text.wrap(joined);
  }

  /// Reverses the code points of a string, and the bytes of a binary.
  public static Text reverse(Site site, Text text) {
    byte[] bytes = text.bytes();
    byte[] reversed = new byte[bytes.length];
    for (int at = 0; at < bytes.length; ) {
      int width = site.result() == Simple.BINARY ? 1 : Utf8.next(bytes, at) - at;
      System.arraycopy(bytes, at, reversed, bytes.length - at - width, width);
      at += width;
    }
    return Text.wrap(reversed);
  }

  private static int append(byte[] part, byte[] whole, int at) {
    System.arraycopy(part, 0, whole, at, part.length);
    return at + part.length;
  }
}
