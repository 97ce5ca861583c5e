package dev.arrayfuse.internal.hof.lower.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// The chain of higher-order functions that a loop must run to get some values.
public final class Origin {
  /// A lambda that reads an array may need a finished result, and so a later loop, which computes
  /// its input's chain again. Building a chain this long keeps the total work linear.
  public static final int LONGEST_REPEATED_CHAIN = 8;

  /// Each hash table or order reads its array at indexes of its own, so a longer chain of them
  /// could multiply the plan.
  public static final int MOST_ARRANGEMENTS = 4;

  /// Of values that are read from a buffer, or cheap to make.
  public static final Origin NONE = new Origin(null, 0, List.of());

  private final @Nullable String lambda;
  private final int variant;
  private final List<Origin> sources;
  private final int chain;
  private final int arrangements;

  /// A link of a chain.
  ///
  /// @param variant the variant of the domain that it runs in: 0 unless it must have a loop to
  ///   itself
  public Origin(@Nullable String lambda, int variant, List<Origin> sources) {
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

  public int variant() {
    return variant;
  }

  List<Origin> sources() {
    return sources;
  }

  /// The most lambdas that run one after the other to make a value.
  public int chain() {
    return chain;
  }

  /// Of values that come from these through a hash table or an order.
  public Origin arranged() {
    return new Origin(null, variant, List.of(this), 1);
  }

  /// The most hash tables and orders that are made one after the other for a value.
  public int arrangements() {
    return arrangements;
  }
}
