package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.gpu.launch.Traits;
import dev.arrayfuse.internal.hof.ir.Arrangement;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/// What OpenCL leaves optional, and exact results need.
enum Feature {
  DOUBLES("DOUBLE arithmetic"),
  EXACT_DIVISION("exact FLOAT division and square root"),
  DENORMALS("subnormal FLOAT numbers");

  private final String description;

  Feature(String description) {
    this.description = description;
  }

  String description() {
    return description;
  }

  static Stream<Feature> missing(Traits traits) {
    return Arrays.stream(values()).filter(feature -> !feature.isOn(traits));
  }

  /// Why the device cannot compute that value.
  static Optional<String> lacked(Traits traits, Value value) {
    if (value.node() instanceof Node.Invoke invoke) {
      return Optional.of(invoke.routine().name() + " has no kernel form");
    }
    if (value.node() instanceof Node.Result(Sink.Arrange sink, _)) {
      return Optional.of(
          (sink.arrangement() == Arrangement.TABLE ? "hashing" : "sorting")
              + " an array has no kernel form");
    }
    if (value.node() instanceof Node.Find find && find.key().size() > 1) {
      return Optional.of("a hash table of strings has no kernel form");
    }
    if (value.lane() == Lane.TEXT) {
      return Optional.of("a string that is held by its address has no kernel form");
    }
    if (value.lane() == Lane.REF) {
      return Optional.of("a value that is held as an object has no kernel form");
    }
    return missing(traits)
        .filter(feature -> feature.isNeededBy(value))
        .findFirst()
        .map(feature -> "the device lacks " + feature.description);
  }

  private boolean isOn(Traits traits) {
    return switch (this) {
      case DOUBLES -> traits.doubles();
      case EXACT_DIVISION -> traits.exactDivision();
      case DENORMALS -> traits.denormals();
    };
  }

  private boolean isNeededBy(Value value) {
    return switch (this) {
      case DOUBLES -> touches(value, Lane.F64);
      case EXACT_DIVISION ->
          value.lane() == Lane.F32
              && value.node() instanceof Node.Apply apply
              && (apply.op() == Op.DIV || apply.op() == Op.SQRT);
      // Only moving a number is sure to leave its bits alone.
      case DENORMALS ->
          touches(value, Lane.F32)
              && value.node() instanceof Node.Apply apply
              && apply.op() != Op.SELECT
              && apply.op() != Op.BITCAST;
    };
  }

  private static boolean touches(Value value, Lane lane) {
    return value.lane() == lane
        || (value.node() instanceof Node.Apply apply
            && apply.operands().stream().anyMatch(operand -> operand.lane() == lane));
  }
}
