package dev.arrayfuse.internal.perf.engine;

import dev.arrayfuse.internal.perf.workload.Cases;
import dev.arrayfuse.internal.perf.workload.Checksum;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/// A program of the user's that times the headline workloads on data of its own making.
///
/// It is given the rows and the rows of a batch as arguments, and the threads in `OMP_NUM_THREADS`.
/// It prints a line for each workload that starts with its name and its warm milliseconds. So one
/// process serves a whole round.
public final class Yardstick implements Contender {
  public static final String NAME = "yardstick";

  private static final Pattern LINE =
      Pattern.compile("^(\\w+)[ \\t]+(\\d+(?:\\.\\d+)?)\\b", Pattern.MULTILINE);

  private final String name;
  private final Path program;
  private final int batchRows;

  /// The times of the last process that have not been handed out.
  private final Map<String, Double> unread = new HashMap<>();

  public Yardstick(String name, Path program, int batchRows) {
    this.name = name;
    this.program = program;
    this.batchRows = batchRows;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String description() {
    return "The program " + program.getFileName() + ", in batches of " + batchRows + " rows";
  }

  @Override
  public Optional<TimedRun> prepare(Task task) {
    if (!Cases.HEADLINE.contains(task.workload())) {
      return Optional.empty();
    }
    return Optional.of(
        new TimedRun() {
          @Override
          public double run() throws IOException {
            return time(task);
          }

          @Override
          public Optional<List<Checksum>> checksums() {
            return Optional.empty();
          }

          @Override
          public boolean startsCold() {
            return false;
          }
        });
  }

  private double time(Task task) throws IOException {
    String label = task.workload().label();
    if (!unread.containsKey(label)) {
      ProcessBuilder command =
          new ProcessBuilder(
              program.toAbsolutePath().toString(),
              String.valueOf(task.input().rows()),
              String.valueOf(batchRows));
      command.environment().put("OMP_NUM_THREADS", String.valueOf(task.options().workers()));
      LINE.matcher(Subprocesses.output(command))
          .results()
          .forEach(line -> unread.put(line.group(1), Double.valueOf(line.group(2))));
    }
    Double time = unread.remove(label);
    if (time == null || time == 0) {
      throw Subprocesses.failure(program + " printed no time above 0 for " + label + ".", null);
    }
    return time;
  }
}
