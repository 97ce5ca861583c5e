package dev.arrayfuse.internal.cpu.scalar;

import dev.arrayfuse.internal.hof.ir.Sink.Fold;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// The compiled folds of one program, which all its threads share.
public final class FoldLoops {
  private final Map<Fold, CompiledFold> folds = new ConcurrentHashMap<>();

  public CompiledFold of(Fold fold) {
    return folds.computeIfAbsent(fold, CompiledFold::new);
  }
}
