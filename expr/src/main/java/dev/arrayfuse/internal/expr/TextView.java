package dev.arrayfuse.internal.expr;

/// The bytes of a `STRING` or a `BINARY`, wherever they lie. A string function is written once,
/// against this: the reference evaluator hands it a [Text], and fused code a view of native memory
/// that it moves from one element to the next. So a function must not keep a view; [#toText] gives
/// what may be kept.
///
/// ```java
/// static TextView withoutSign(TextView text, Outcome outcome) {
///   boolean isSigned = text.length() > 0 && text.byteAt(0) == '-';
///   return outcome.slice(text, isSigned ? 1 : 0, text.length());
/// }
///
/// static TextView quoted(TextView text, Outcome outcome) {
///   return outcome.newText().append('"').append(text).append('"').finish();
/// }
/// ```
public abstract class TextView {
  /// The number of bytes.
  public abstract int length();

  public abstract byte byteAt(int offset);

  /// The eight bytes from `offset` on, the first in the low bits, with zeros past the end.
  public abstract long wordAt(int offset);

  /// Copies the bytes from `start` to `end` into `target`, at `offset`.
  public abstract void copyTo(int start, int end, byte[] target, int offset);

  /// The same bytes, as a value that never changes.
  public Text toText() {
    return toText(0, length());
  }

  public final Text toText(int start, int end) {
    byte[] bytes = new byte[end - start];
    copyTo(start, end, bytes, 0);
    return Text.wrap(bytes);
  }

  /// The order of their bytes, as a sign.
  public static int compare(TextView left, TextView right) {
    int common = Math.min(left.length(), right.length());
    for (int rest = common; rest > 0; rest -= Long.BYTES) {
      long first = left.wordAt(common - rest);
      long second = right.wordAt(common - rest);
      if (first != second) {
        return Long.compareUnsigned(Long.reverseBytes(first), Long.reverseBytes(second));
      }
    }
    return left.length() - right.length();
  }

  /// Decodes it, with U+FFFD for what is not UTF-8.
  @Override
  public String toString() {
    return toText().toString();
  }
}
