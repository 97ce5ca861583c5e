package dev.arrayfuse.internal.runtime.place;

import dev.arrayfuse.internal.hof.backend.Tally;

/// What the performance report knows of a projector, beyond its counters.
///
/// @param operatorNanos the time in its fragments so far, summed over calls and morsels
/// @param loops over arrays, in the last batch that used a device or, if none did, in the last
public record Profile(long operatorNanos, int loops, int deviceLoops, Tally tally) {}
