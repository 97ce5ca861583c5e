package dev.arrayfuse.internal.hof.backend;

import java.util.concurrent.atomic.LongAdder;

/// What a device has done for one projector.
///
/// @param explodes how often the elements of a domain were mapped to their rows
/// @param uploads how many buffers of array elements went up, not counting validity
/// @param bytesCopied inputs and results that the host itself copied, on their way to or from it
/// @param bytesNotResident those of resident tables that went up and were not kept, for lack of
///   room
/// @param generatedLoops how often the CPU ran one on a tile
/// @param tilesInLanes those whose folds it ran with a row in each lane
public record Tally(
    LongAdder bytesUp,
    LongAdder bytesDown,
    LongAdder launches,
    LongAdder explodes,
    LongAdder uploads,
    LongAdder bytesCopied,
    LongAdder bytesNotResident,
    LongAdder generatedLoops,
    LongAdder tilesInLanes,
    Phases phases) {
  public Tally() {
    this(
        new LongAdder(),
        new LongAdder(),
        new LongAdder(),
        new LongAdder(),
        new LongAdder(),
        new LongAdder(),
        new LongAdder(),
        new LongAdder(),
        new LongAdder(),
        new Phases());
  }

  /// For one share of a batch's rows. It counts explodes and uploads apart, since the shares of a
  /// batch make only one of each together.
  public Tally forShare() {
    return new Tally(
        bytesUp,
        bytesDown,
        launches,
        new LongAdder(),
        new LongAdder(),
        bytesCopied,
        bytesNotResident,
        generatedLoops,
        tilesInLanes,
        phases);
  }
}
