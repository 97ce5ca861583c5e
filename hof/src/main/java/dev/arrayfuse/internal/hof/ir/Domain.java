package dev.arrayfuse.internal.hof.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A set of positions: for each position of the parent, as many as [#length] says, in order.
///
/// Domains form a tree. Its root is the call, which has one position. The rows are one child of the
/// root; any other is a loop that runs once per call, over a parameter or a literal.
public final class Domain {
  private final @Nullable Domain parent;
  private final @Nullable Value length;
  private final int depth;

  Domain(@Nullable Domain parent, @Nullable Value length) {
    this.parent = parent;
    this.length = length;
    this.depth = parent == null ? 0 : parent.depth + 1;
  }

  public boolean isCall() {
    return parent == null;
  }

  public boolean isRows() {
    return parent != null && length == null;
  }

  public Domain parent() {
    return Objects.requireNonNull(parent, "the call has no parent");
  }

  /// An `I32` of the parent or of a domain around it, never negative. The call and the rows have
  /// none.
  public Value length() {
    return Objects.requireNonNull(length, "only a domain of elements has a length");
  }

  /// 0 for the call, 1 for the rows, 2 for their elements, and so on.
  public int depth() {
    return depth;
  }

  /// This domain, or the one around it at that depth.
  public Domain at(int outerDepth) {
    Domain domain = this;
    while (domain.depth > outerDepth) {
      domain = domain.parent();
    }
    return domain;
  }

  /// Whether `other` is this domain or lies inside it, so that it may use this domain's values.
  public boolean encloses(Domain other) {
    return other.at(depth) == this;
  }

  /// The one of the two that lies inside the other.
  public Domain inner(Domain other) {
    Domain inner = other.depth > depth ? other : this;
    if (!encloses(inner) || !other.encloses(inner)) {
      throw new IllegalArgumentException("values of unrelated domains cannot be combined");
    }
    return inner;
  }

  /// The lengths of an input whose sum is the most positions that this domain can have in a batch,
  /// if one is known.
  public Source.@Nullable Input bound() {
    if (length == null || !parent().isRows()) {
      return null;
    }
    // The row filter gives the rows that it drops a length of 0.
    Value then = length.operandOf(Op.SELECT, 1);
    Value otherwise = length.operandOf(Op.SELECT, 2);
    Value full = length;
    if (then != null && otherwise != null && (then.isConstant(0) || otherwise.isConstant(0))) {
      full = then.isConstant(0) ? otherwise : then;
    }
    return full.node() instanceof Node.Read(Source.Input input, _)
            && input.part() == Source.Part.LENGTHS
        ? input
        : null;
  }

  @Nullable Value lengthOrNull() {
    return length;
  }
}
