package dev.arrayfuse.internal.perf.goal;

import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.engine.Subprocesses;
import dev.arrayfuse.internal.perf.engine.TimedRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// The `bin/arrayfuse` that started this process.
record Launcher(Path script) {
  /// Says so, and is empty, if something else did.
  static Optional<Launcher> find(RaceSettings settings) {
    // It starts Java with one jar of the distribution's lib folder.
    Path script = Path.of(System.getProperty("java.class.path")).resolveSibling("../bin/arrayfuse");
    if (!Files.isExecutable(script)) {
      settings
          .progress()
          .accept("The command is not timed, since bin/arrayfuse did not start this.");
      return Optional.empty();
    }
    return Optional.of(new Launcher(script));
  }

  /// The milliseconds of a whole process of `run`.
  double run(Path input, String select, Path output, String... flags) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                script.toString(),
                "run",
                "--input=" + input,
                "--select=" + select,
                "--output=" + output));
    command.addAll(List.of(flags));
    long start = System.nanoTime();
    Subprocesses.output(new ProcessBuilder(command));
    return TimedRun.millisSince(start);
  }
}
