package dev.arrayfuse.internal.hof.lower;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// The chain of higher-order functions that a loop must run to get some values.
final class Origin {
  /// Of values that are read from a buffer, or cheap to make.
  static final Origin NONE = new Origin(null, 0, List.of());

  private final @Nullable String lambda;
  private final int variant;
  private final List<Origin> sources;
  private final int chain;
  private final int arrangements;

  /// @param variant the variant of the domain that it runs in: 0 unless it must have a loop to
  ///   itself
  Origin(@Nullable String lambda, int variant, List<Origin> sources) {
    this(lambda, variant, sources, 0);
  }

  private Origin(@Nullable String lambda, int variant, List<Origin> sources, int arranged) {
    this.arrangements = sources.stream().mapToInt(Origin::arrangements).max().orElse(0) + arranged;
    this.lambda = lambda;
    this.variant = variant;
    this.sources = sources;
    this.chain =
        sources.stream().mapToInt(Origin::chain).max().orElse(0) + (lambda == null ? 0 : 1);
  }

  @Nullable String lambda() {
    return lambda;
  }

  int variant() {
    return variant;
  }

  List<Origin> sources() {
    return sources;
  }

  /// The most lambdas that run one after the other to make a value.
  int chain() {
    return chain;
  }

  /// Of values that come from these through a hash table or an order.
  Origin arranged() {
    return new Origin(null, variant, List.of(this), 1);
  }

  /// The most hash tables and orders that are made one after the other for a value.
  int arrangements() {
    return arrangements;
  }
}
