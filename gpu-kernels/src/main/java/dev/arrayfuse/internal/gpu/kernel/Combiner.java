package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.hof.ir.Reduction;

/// How two partial results of a reduction become one. All work on 64 bits, whatever the lane.
enum Combiner {
  SUM,
  PRODUCT,
  MIN,
  MAX,
  AND,
  OR,
  XOR,
  /// An unsigned sum that stops at the greatest value.
  SATURATING;

  static Combiner of(Reduction reduction) {
    return switch (reduction) {
      case SUM, COUNT -> SUM;
      case PRODUCT -> PRODUCT;
      case MIN, FIRST -> MIN;
      case MAX -> MAX;
      case AND -> AND;
      case OR, ANY -> OR;
      case XOR -> XOR;
      case LIST -> throw new IllegalArgumentException("A device has no objects");
    };
  }

  @SuppressWarnings("EnumOrdinal") // Any distinct numbers will do.
  String definition() {
    return KernelText.define(macro(), ordinal());
  }

  String macro() {
    return "COMBINE_" + name();
  }
}
