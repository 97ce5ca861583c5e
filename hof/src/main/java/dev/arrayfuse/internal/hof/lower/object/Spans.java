package dev.arrayfuse.internal.hof.lower.object;

import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Tells which objects are only copies of the input's bytes.
public final class Spans {
  private Spans() {}

  /// The address and length of a string of the input, or null for any other value.
  public static @Nullable List<Value> of(Value text) {
    return text.node() instanceof Node.Invoke invoke
            && invoke.routine().equals(BoxingMethods.routine("text"))
        ? invoke.arguments()
        : null;
  }
}
