package dev.arrayfuse.internal.cpu.text;

import dev.arrayfuse.internal.expr.TextBuilder;
import dev.arrayfuse.internal.expr.TextList;
import dev.arrayfuse.internal.expr.TextView;
import java.util.Objects;

/// Makes the slices and the lists that one routine returns, with no object for each.
public final class TextResults implements TextList.Builder {
  private static final int FIRST_CAPACITY = 4;

  private final TextArena arena;
  private final NativeText slice = new NativeText();
  private final NativeTextList list = new NativeTextList();
  private int capacity;

  public TextResults(TextArena arena) {
    this.arena = arena;
  }

  public NativeText slice(TextView text, int start, int end) {
    Objects.checkFromToIndex(start, end, text.length());
    return text instanceof NativeText own
        ? slice.moveTo(own.address() + start, end - start)
        : arena.begin().append(text, start, end).finish();
  }

  public TextBuilder newText() {
    return arena.begin();
  }

  public NativeText adopt(TextView text) {
    return arena.adopt(text);
  }

  public TextList.Builder newList() {
    capacity = FIRST_CAPACITY;
    list.moveTo(NativeTextList.allocate(arena, capacity));
    return this;
  }

  @Override
  public void add(TextView text, int start, int end) {
    NativeText part = slice(text, start, end);
    if (list.size() == capacity) {
      capacity = (int) Math.min(2L * capacity, Integer.MAX_VALUE);
      list.moveTo(NativeTextList.grown(list.address(), arena, capacity));
    }
    NativeTextList.add(list.address(), part.address(), part.length());
  }

  @Override
  public NativeTextList finish() {
    return list;
  }

  /// The address of the same strings as a [NativeTextList], which they may be already.
  public long adopt(TextList texts) {
    if (texts instanceof NativeTextList own) {
      return own.address();
    }
    long copy = NativeTextList.allocate(arena, texts.size());
    for (int i = 0; i < texts.size(); i++) {
      TextView text = texts.get(i);
      NativeTextList.add(
          copy, text == null ? 0 : adopt(text).address(), text == null ? -1 : text.length());
    }
    return copy;
  }
}
