package dev.arrayfuse.internal.hof.lower.text;

import static dev.arrayfuse.internal.expr.function.table.Implementation.method;

import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.function.text.Strings;
import dev.arrayfuse.internal.hof.ir.Routine;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A string in a fold's accumulator, which never changes. Strings that extend each other share one
/// array, so a fold that appends takes linear time. What is appended waits until the next step has
/// shown that its branch was taken.
final class GrowingText {
  static final Routine OF = Routine.boxing(method(GrowingText::of).handle());
  static final Routine APPEND = Routine.boxing(method(GrowingText::append).handle());
  static final Routine JOIN = Routine.boxing(method(GrowingText::join).handle());
  static final Routine SETTLE = Routine.boxing(method(GrowingText::settle).handle());
  static final Routine LENGTH = Routine.boxing(method(GrowingText::length).handle());
  static final Routine VIEW = Routine.boxing(method(GrowingText::view).handle());

  private static final byte[] NOTHING = {};

  /// An array whose first bytes are those of all the strings that share it. One thread uses it.
  private static final class Shared {
    final byte[] bytes;
    int used;

    Shared(byte[] bytes, int used) {
      this.bytes = bytes;
      this.used = used;
    }
  }

  private final Shared shared;
  private final int settled;
  private final byte[] waiting;

  private GrowingText(Shared shared, int settled, byte[] waiting) {
    this.shared = shared;
    this.settled = settled;
    this.waiting = waiting;
  }

  static GrowingText of(TextView text) {
    return new GrowingText(
        new Shared(joined(NOTHING, text), text.length()), text.length(), NOTHING);
  }

  static GrowingText append(GrowingText text, TextView more, Outcome outcome) {
    return Strings.isTooLarge((long) length(text) + more.length(), outcome)
        ? text
        : new GrowingText(text.shared, text.settled, joined(text.waiting, more));
  }

  /// One step of `concat_ws`, which leaves out what is null.
  static GrowingText join(
      @Nullable GrowingText text,
      @Nullable TextView separator,
      @Nullable TextView more,
      Outcome outcome) {
    GrowingText head = text != null ? text : of(Text.EMPTY);
    return more == null
        ? head
        : append(separator == null ? head : append(head, separator, outcome), more, outcome);
  }

  static GrowingText settle(GrowingText text) {
    if (text.waiting.length == 0) {
      return text;
    }
    int length = length(text);
    Shared shared = text.shared;
    if (shared.used != text.settled || length > shared.bytes.length) {
      shared = new Shared(new byte[length + length / 2], text.settled);
      System.arraycopy(text.shared.bytes, 0, shared.bytes, 0, text.settled);
    }
    System.arraycopy(text.waiting, 0, shared.bytes, text.settled, text.waiting.length);
    shared.used = length;
    return new GrowingText(shared, length, NOTHING);
  }

  static int length(GrowingText text) {
    return text.settled + text.waiting.length;
  }

  static TextView view(GrowingText text) {
    byte[] bytes = Arrays.copyOf(text.shared.bytes, length(text));
    System.arraycopy(text.waiting, 0, bytes, text.settled, text.waiting.length);
    return Text.wrap(bytes);
  }

  private static byte[] joined(byte[] head, TextView tail) {
    byte[] bytes = Arrays.copyOf(head, head.length + tail.length());
    tail.copyTo(0, tail.length(), bytes, head.length);
    return bytes;
  }
}
