package dev.arrayfuse.internal.cpu.region;

import dev.arrayfuse.internal.cpu.fused.Trainee;
import dev.arrayfuse.internal.cpu.instruction.Body;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Range;
import dev.arrayfuse.internal.cpu.sink.FindOverflow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A [Region] under some [Assumptions]: generated loops, and then the sinks that they leave.
final class Specialization {
  record Constant(Register register, long bits) {}

  /// An ANSI sum that a loop adds in any order, which is right only if it cannot overflow.
  record Sum(FindOverflow check, Range addends) {}

  private final Constant[] constants;
  private final Sum[] sums;
  private final Launch[] launches;
  private final Body rest;
  final List<Trainee> trainees;

  Specialization(List<Constant> constants, List<Sum> sums, List<Launch> launches, Body rest) {
    this.constants = constants.toArray(Constant[]::new);
    this.sums = sums.toArray(Sum[]::new);
    this.launches = launches.toArray(Launch[]::new);
    this.rest = rest;
    this.trainees = launches.stream().map(launch -> launch.trainee).toList();
  }

  /// Null if a loop would be too large for the JIT compiler.
  static @Nullable Specialization of(Frame frame, Region region, Assumptions assumptions) {
    return new RegionPlanner(frame, region, assumptions).plan();
  }

  /// Whether that holds for this tile. If not, the assumptions learn which sum is in doubt.
  boolean sumsAreSafe(Assumptions assumptions) {
    for (Sum sum : sums) {
      if (!sum.check().isImpossible(sum.addends())) {
        assumptions.doubtfulSums.add(sum.check());
        return false;
      }
    }
    return true;
  }

  void run() {
    for (Constant constant : constants) {
      constant.register().setUniform(constant.bits());
    }
    for (Launch launch : launches) {
      launch.run();
    }
    rest.run();
  }
}
