package dev.arrayfuse.internal.expr;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A `STRING` or a `BINARY`: bytes that never change. As in Spark, a string need not be valid
/// UTF-8, and strings sort by their bytes.
public final class Text extends TextView implements Comparable<Text> {
  public static final Text EMPTY = new Text(new byte[0]);

  private final byte[] bytes;

  private Text(byte[] bytes) {
    this.bytes = bytes;
  }

  public static Text of(String string) {
    return new Text(string.getBytes(StandardCharsets.UTF_8));
  }

  /// Takes the array over, with no copy.
  public static Text wrap(byte[] bytes) {
    return new Text(bytes);
  }

  /// Its own array, which the caller must not change.
  public byte[] bytes() {
    return bytes;
  }

  @Override
  public int length() {
    return bytes.length;
  }

  @Override
  public byte byteAt(int offset) {
    return bytes[offset];
  }

  @Override
  public long wordAt(int offset) {
    long word = 0;
    for (int i = Math.min(Long.BYTES, bytes.length - offset) - 1; i >= 0; i--) {
      word = word << Byte.SIZE | (bytes[offset + i] & 0xFF);
    }
    return word;
  }

  @Override
  public void copyTo(int start, int end, byte[] target, int offset) {
    System.arraycopy(bytes, start, target, offset, end - start);
  }

  @Override
  public Text toText() {
    return this;
  }

  @Override
  public int compareTo(Text other) {
    return Arrays.compareUnsigned(bytes, other.bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Text text && Arrays.equals(bytes, text.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  @Override
  public String toString() {
    return new String(bytes, StandardCharsets.UTF_8);
  }
}
