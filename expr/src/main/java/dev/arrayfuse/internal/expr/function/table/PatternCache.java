package dev.arrayfuse.internal.expr.function.table;

import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Remembers what patterns compile to, so that a constant one is not compiled for each value. It
/// forgets them all when they weigh too much, which bounds it when the pattern varies.
public final class PatternCache<T> {
  /// A compiled pattern, or why there is none.
  public record Compiled<T>(@Nullable T value, String condition, String problem) {
    public static <T> Compiled<T> of(T value) {
      return new Compiled<>(value, "", "");
    }

    public static <T> Compiled<T> refused(String condition, String problem) {
      return new Compiled<>(null, condition, problem);
    }
  }

  private static final int MAX_WEIGHT = 1 << 20;

  /// An entry weighs this much more than the bytes of its pattern.
  private static final int ENTRY_WEIGHT = 1 << 10;

  private final Function<String, Compiled<T>> compiler;
  private final Map<Text, Compiled<T>> entries = new ConcurrentHashMap<>();
  private long weight;

  public PatternCache(Function<String, Compiled<T>> compiler) {
    this.compiler = compiler;
  }

  public Compiled<T> compile(Text pattern) {
    Compiled<T> compiled = entries.get(pattern);
    if (compiled == null) {
      compiled = compiler.apply(pattern.toString());
      remember(pattern, compiled);
    }
    return compiled;
  }

  /// Gives null, and reports the failure, if the pattern is malformed.
  public @Nullable T get(Text pattern, Outcome outcome) {
    Compiled<T> compiled = compile(pattern);
    if (compiled.value() == null) {
      outcome.fail(compiled.condition(), "%s", compiled.problem());
    }
    return compiled.value();
  }

  private synchronized void remember(Text pattern, Compiled<T> compiled) {
    if (weight > MAX_WEIGHT) {
      entries.clear();
      weight = 0;
    }
    if (entries.put(pattern, compiled) == null) {
      weight += ENTRY_WEIGHT + (long) pattern.bytes().length;
    }
  }
}
