package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.internal.hof.backend.Engine;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Questions about all the loops of a program.
final class Loops {
  private Loops() {}

  /// How many higher-order functions it runs.
  static int lambdas(Program program) {
    return all(program).stream().mapToInt(loop -> loop.lambdas().size()).sum();
  }

  /// How many of its loops run higher-order functions.
  static int fused(Program program) {
    return (int) all(program).stream().filter(loop -> !loop.lambdas().isEmpty()).count();
  }

  /// How many loops run for each row, not counting those inside them.
  static int overRows(Program program) {
    return program.rows().inner().size();
  }

  /// Why the engine cannot run it, if it cannot.
  static Optional<String> lacking(Program program, Engine engine) {
    return all(program).stream()
        .flatMap(loop -> loop.steps().stream())
        .flatMap(
            step ->
                step instanceof Step.Compute compute
                    ? engine.lacks(compute.value()).stream()
                    : Optional.<String>empty().stream())
        .findFirst();
  }

  private static List<Loop> all(Program program) {
    List<Loop> loops = new ArrayList<>(List.of(program.call()));
    for (int i = 0; i < loops.size(); i++) {
      loops.addAll(loops.get(i).inner());
    }
    return loops;
  }
}
