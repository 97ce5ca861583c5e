package dev.arrayfuse.internal.hof.backend;

import java.util.concurrent.atomic.LongAdder;

/// What a device has done for one projector.
///
/// @param explodes how often the elements of a domain were mapped to their rows
/// @param uploads how many buffers of array elements went up, not counting validity
public record Tally(
    LongAdder bytesUp,
    LongAdder bytesDown,
    LongAdder launches,
    LongAdder explodes,
    LongAdder uploads,
    Phases phases) {
  public Tally() {
    this(
        new LongAdder(),
        new LongAdder(),
        new LongAdder(),
        new LongAdder(),
        new LongAdder(),
        new Phases());
  }
}
