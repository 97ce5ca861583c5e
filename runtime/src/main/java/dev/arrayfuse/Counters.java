package dev.arrayfuse;

import java.util.Map;

/// What a projector has done so far. Each morsel of a stream counts as a batch.
///
/// @param bytesUp bytes copied to the device
/// @param bytesDown bytes copied back from it
/// @param launches kernels launched
/// @param explodes how often the device mapped an array's elements to their rows
/// @param uploads how many buffers of array elements went to the device
/// @param batches for `CPU`, `GPU` and `REFERENCE`, how many batches it had a part in
/// @param lambdas for the same three, the higher-order functions that it ran, summed over batches
/// @param fallbacks for each reason why something ran elsewhere than asked, in how many batches
public record Counters(
    long bytesUp,
    long bytesDown,
    long launches,
    long explodes,
    long uploads,
    Map<Backend, Long> batches,
    Map<Backend, Long> lambdas,
    Map<String, Long> fallbacks) {}
