package dev.arrayfuse.internal.expr;

/// Where a scalar method reports that it has no value, and where it makes a string. What it returns
/// after such a report is ignored.
public interface Outcome {
  /// The result is null.
  void setNull();

  /// The call fails. The message is a `String.format` template, filled in only if the error is
  /// raised. A `Throwable` among the values becomes the error's cause.
  void fail(String condition, String message, Object... values);

  /// The bytes from `start` to `end`, for the method to return. Fused code does not copy them.
  default TextView slice(TextView text, int start, int end) {
    return end - start == text.length() ? text : text.toText(start, end);
  }

  /// Starts the string that the method returns. A call builds one, or drops it and starts again.
  default TextBuilder newText() {
    return new TextBuilder.OnHeap();
  }

  /// Starts the array of strings that the method returns.
  default TextList.Builder newList() {
    return TextList.onHeap();
  }
}
