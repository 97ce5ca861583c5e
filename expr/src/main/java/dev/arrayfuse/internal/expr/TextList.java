package dev.arrayfuse.internal.expr;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An `ARRAY<STRING>` that a string function takes or returns, with no object for each element in
/// fused code. Like a [TextView], it must not be kept.
public interface TextList {
  int size();

  /// The element, which holds only until the next is asked for.
  @Nullable TextView get(int index);

  /// The boxed array.
  default List<@Nullable Text> toList() {
    List<@Nullable Text> texts = new ArrayList<>(size());
    for (int i = 0; i < size(); i++) {
      TextView text = get(i);
      texts.add(text == null ? null : text.toText());
    }
    return texts;
  }

  /// A view of a boxed array.
  static TextList of(List<?> texts) {
    return new TextList() {
      @Override
      public int size() {
        return texts.size();
      }

      @Override
      public @Nullable TextView get(int index) {
        return (TextView) texts.get(index);
      }
    };
  }

  /// Where a string function collects its result: see [Outcome#newList].
  interface Builder {
    /// Adds the bytes from `start` to `end`. Those of an argument are not copied.
    void add(TextView text, int start, int end);

    default void add(TextView text) {
      add(text, 0, text.length());
    }

    TextList finish();
  }

  /// Builds a list of [Text]s.
  static Builder onHeap() {
    List<Text> texts = new ArrayList<>();
    return new Builder() {
      @Override
      public void add(TextView text, int start, int end) {
        texts.add(text.toText(start, end));
      }

      @Override
      public TextList finish() {
        return of(texts);
      }
    };
  }
}
