package dev.arrayfuse.internal.perf.engine;

import java.io.IOException;
import java.util.Optional;

/// Something whose speed is reported: a way to run ArrayFuse, or a peer. To add a peer, implement
/// this and list it in [Peer].
public interface Contender extends AutoCloseable {
  /// One lower-case word, as `--baseline` takes it.
  String name();

  /// What it is, with its version.
  String description();

  /// Does all that is not timed, such as loading the input. The trials of all the tasks that share
  /// an input are open at once, and are closed before the next input comes.
  ///
  /// @return empty if it has no form of this case
  Optional<TimedRun> prepare(Task task) throws IOException;

  @Override
  default void close() throws IOException {}
}
