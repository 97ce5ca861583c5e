package dev.arrayfuse.internal.cli;

import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.output.Target;
import dev.arrayfuse.io.FileException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The files that a report of type `R` goes to, each in its own form. They are opened first, so
/// that a bad name does not waste a long run, and none is replaced until all are whole.
final class ReportFiles<R> implements AutoCloseable {
  private final Overwrites overwrites;
  private final Console console;
  private final Map<Target, Function<R, String>> forms = new LinkedHashMap<>();

  ReportFiles(Overwrites overwrites, Console console) {
    this.overwrites = overwrites;
    this.console = console;
  }

  /// @param file null if the flag was not given
  void open(String flag, @Nullable Path file, Function<R, String> form) {
    if (file != null) {
      overwrites.claim(flag, file);
      forms.put(
          Console.isStandard(file) ? Target.of(console.out(), Console.OUT_NAME) : Target.open(file),
          form);
    }
  }

  /// Adds a form for standard output.
  void print(Function<R, String> form) {
    forms.put(Target.of(console.out(), Console.OUT_NAME), form);
  }

  void write(R report) {
    forms.forEach(
        (target, form) ->
            attempt(
                target,
                () -> {
                  target.stream().write(form.apply(report).getBytes(StandardCharsets.UTF_8));
                  target.finish();
                }));
    forms.keySet().forEach(target -> attempt(target, target::commit));
  }

  private interface Step {
    void run() throws IOException;
  }

  private static void attempt(Target target, Step step) {
    try {
      step.run();
    } catch (IOException e) {
      FileException failure = Condition.writeFailure(target.name(), e);
      // The exit status must still tell of a mismatch.
      if (!Failure.of(failure).isBrokenPipe()) {
        throw failure;
      }
    }
  }

  @Override
  public void close() {
    forms.keySet().forEach(Target::close);
  }
}
