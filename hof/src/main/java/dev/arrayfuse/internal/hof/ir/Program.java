package dev.arrayfuse.internal.hof.ir;

import java.util.List;

/// What a back end runs for each batch.
///
/// @param call the loop over the call's one position. Its last step is the one loop over the rows.
/// @param inputs every input that the program reads
/// @param results the stores that the caller wants. The loops may fill others, only to read them
///   back.
public record Program(Loop call, List<Source.Input> inputs, List<Sink.Store> results) {
  public Loop rows() {
    return (Loop) call.steps().getLast();
  }
}
