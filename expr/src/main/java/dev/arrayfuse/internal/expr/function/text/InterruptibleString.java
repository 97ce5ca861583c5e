package dev.arrayfuse.internal.expr.function.text;

import dev.arrayfuse.internal.expr.Interrupts;

/// A string for Java's matcher, which can backtrack for years and never looks at an interrupt.
public final class InterruptibleString implements CharSequence {
  public static final int READS_PER_CHECK = 1 << 12;

  private final String string;
  private int reads;

  public InterruptibleString(String string) {
    this.string = string;
  }

  @Override
  public char charAt(int index) {
    if ((++reads & (READS_PER_CHECK - 1)) == 0) {
      Interrupts.check();
    }
    return string.charAt(index);
  }

  @Override
  public int length() {
    return string.length();
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return string.substring(start, end);
  }

  @Override
  public String toString() {
    return string;
  }
}
