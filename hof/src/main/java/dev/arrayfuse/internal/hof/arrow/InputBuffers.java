package dev.arrayfuse.internal.hof.arrow;

import dev.arrayfuse.internal.columnar.InputBuffer;
import dev.arrayfuse.internal.columnar.Strings;
import dev.arrayfuse.internal.columnar.View;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.hof.ir.Source;

/// Finds in a [View] the buffers that a program reads.
public final class InputBuffers {
  private InputBuffers() {}

  /// The buffer that a program means by that input, given the view of its slot.
  public static InputBuffer of(View slot, Source.Input input) {
    View view = slot;
    for (int step : input.path()) {
      if (view.shape().isText()) {
        return withinStrings(view, step, input.part());
      }
      view = view.child(step);
    }
    return part(view, input.part());
  }

  private static InputBuffer withinStrings(View view, int word, Source.Part part) {
    Strings strings = view.strings();
    boolean isTail = part == Source.Part.TAIL_WORDS;
    if (isTail || part == Source.Part.HEAD_WORDS) {
      return perValue(view, strings.words(word, isTail, view.count(), view.workspace()), 0);
    }
    return new InputBuffer(
        part == Source.Part.VALIDITY ? 0 : strings.bytes(), 0, strings.size(), 0);
  }

  private static InputBuffer part(View view, Source.Part part) {
    boolean isText = view.shape().isText();
    return switch (part) {
      case VALIDITY -> view.validity();
      case VALUES -> view.values();
      case CODES -> view.codes();
      case CODE_VALIDITY -> view.indexes().validity();
      case HIGH_WORDS -> perValue(view, view.words().high(), 0);
      case HEAD_WORDS, TAIL_WORDS ->
          throw new IllegalArgumentException("Only a string has " + part);
      case ADDRESS -> {
        long cell = view.workspace().scratch(Long.BYTES);
        Native.putLong(cell, view.strings().bytes());
        yield new InputBuffer(cell, 0, 1, 0);
      }
      case STARTS -> perValue(view, isText ? view.strings().starts() : view.ranges().starts(), 0);
      case LENGTHS ->
          isText
              ? perValue(view, view.strings().lengths(), view.strings().total())
              : perValue(view, view.ranges().lengths(), view.ranges().total());
    };
  }

  private static InputBuffer perValue(View view, long address, long total) {
    return new InputBuffer(address, 0, view.count(), total);
  }
}
