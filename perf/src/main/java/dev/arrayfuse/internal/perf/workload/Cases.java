package dev.arrayfuse.internal.perf.workload;

import java.util.List;
import java.util.stream.Stream;

/// The built-in cases.
public final class Cases {
  public static final List<Case> HEADLINE = List.of(Workload.values());

  public static final List<Case> FIELD =
      List.of(
          new Chain(),
          new OrderLines(),
          new Events(),
          new Embeddings(),
          new Tags(),
          new LongFold(),
          new Labels(true),
          new Labels(false),
          new Clicks(true),
          new Clicks(false),
          new PricedLines());

  public static final List<Case> ALL = Stream.concat(HEADLINE.stream(), FIELD.stream()).toList();

  private Cases() {}
}
