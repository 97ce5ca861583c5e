package dev.arrayfuse.internal.expr.function.text;

import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextView;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Runs one matcher on string after string, each decoded into the same characters.
final class RegexSearch implements CharSequence {
  /// A thread keeps no more characters than this.
  static final int LONGEST = 1 << 20;

  private static final ThreadLocal<RegexSearch> OF_THREAD =
      ThreadLocal.withInitial(RegexSearch::new);

  private char[] characters = {};
  private int length;
  private int reads;
  private @Nullable Text regex;
  private @Nullable Matcher matcher;

  static RegexSearch ofThread() {
    return OF_THREAD.get();
  }

  /// @param text valid UTF-8, shorter than [#LONGEST]
  boolean finds(Text wanted, TextView text, Outcome outcome) {
    int size = text.length();
    if (matcher == null || !wanted.equals(regex)) {
      Pattern pattern = Regexes.PATTERNS.get(wanted, outcome);
      if (pattern == null) {
        return false;
      }
      matcher = pattern.matcher(this);
      regex = wanted;
    }
    if (characters.length < size) {
      characters = new char[Math.min(2 * size, LONGEST)];
    }
    length = 0;
    for (int offset = 0; offset < size; offset = Utf8.next(text, offset)) {
      length += Character.toChars(Utf8.codePoint(text, offset), characters, length);
    }
    return matcher.reset().find();
  }

  @Override
  public char charAt(int index) {
    if ((++reads & (InterruptibleString.READS_PER_CHECK - 1)) == 0) {
      Interrupts.check();
    }
    return characters[index];
  }

  @Override
  public int length() {
    return length;
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return new String(characters, start, end - start);
  }

  @Override
  public String toString() {
    return new String(characters, 0, length);
  }
}
