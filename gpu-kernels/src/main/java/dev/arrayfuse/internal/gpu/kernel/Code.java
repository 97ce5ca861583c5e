package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// The body of a function, written from its last line to its first. A value is defined only if a
/// later line has used it, so a stage holds just the part of a loop that its effects need.
final class Code {
  private final Deque<String> lines = new ArrayDeque<>();
  private final Set<Value> undefined = new HashSet<>();
  private int variables;

  /// The value as an operand. Some earlier line must now define it.
  String use(Value value) {
    if (value.node() instanceof Node.Constant(long bits)) {
      return Spelling.constant(value.lane(), bits);
    }
    undefined.add(value);
    return value.toString();
  }

  boolean needs(Value value) {
    return undefined.contains(value);
  }

  void define(Value value, String expression) {
    undefined.remove(value);
    prepend(Spelling.type(value.lane()) + " " + value + " = " + expression + ";");
  }

  String newVariable(String stem) {
    return stem + variables++;
  }

  void prepend(String line) {
    lines.addFirst(line);
  }

  void prepend(List<String> block) {
    block.reversed().forEach(lines::addFirst);
  }

  String text() {
    if (!undefined.isEmpty()) {
      throw new IllegalStateException("no step defines " + undefined);
    }
    StringBuilder text = new StringBuilder();
    int depth = 0;
    for (String line : lines) {
      depth -= line.startsWith("}") ? 1 : 0;
      text.repeat("  ", depth).append(line).append('\n');
      depth += line.endsWith("{") ? 1 : 0;
    }
    return text.toString();
  }
}
