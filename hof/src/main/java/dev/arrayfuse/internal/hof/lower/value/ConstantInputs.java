package dev.arrayfuse.internal.hof.lower.value;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.hof.hash.KeyTable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Gives out the slots after the parameters', and remembers which arrays and maps are known before
/// a batch is, so that they are hashed only once.
public final class ConstantInputs {
  private final int firstSlot;
  private final Map<ConstantInput, Integer> slots = new LinkedHashMap<>();
  private final Map<Contents, Expr> known = new HashMap<>();
  private final Map<Expr, ConstantInput> tables = new HashMap<>();

  public ConstantInputs(int firstSlot) {
    this.firstSlot = firstSlot;
  }

  /// In the order of their slots.
  public List<ConstantInput> all() {
    return List.copyOf(slots.keySet());
  }

  public int slot(ConstantInput constant) {
    return slots.computeIfAbsent(constant, _ -> firstSlot + slots.size());
  }

  /// Returns `value`, and notes that it is that literal or parameter.
  public Lowered remember(Lowered value, @Nullable Expr source) {
    if (value instanceof Elements array && source != null) {
      known.put(array.contents(), source);
    }
    return value;
  }

  /// The literal or parameter that has the same keys as those contents, if any.
  public @Nullable Expr source(Contents contents) {
    return known.get(contents);
  }

  /// The slot of the table of a literal's or a parameter's keys.
  public int tableSlot(Expr source) {
    return slot(
        tables.computeIfAbsent(
            source,
            _ ->
                source instanceof Expr.Literal literal
                    ? new ConstantInput.Hashed(KeyTable.of(literal.value(), literal.type()))
                    : new ConstantInput.HashedParameter(((Expr.Parameter) source).index())));
  }
}
