package dev.arrayfuse.internal.hof.ir;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One value for each position of a domain. Values are interned, so equal values are the same
/// object.
///
/// An operand belongs to its user's domain or to one around it. The latter is a capture, read at
/// the enclosing position. Only the results of sinks look inwards, at the domain that they combine.
public final class Value {
  private final int id;
  private final Node node;
  private final Lane lane;
  private final Domain domain;

  Value(int id, Node node, Lane lane, Domain domain) {
    this.id = id;
    this.node = node;
    this.lane = lane;
    this.domain = domain;
  }

  /// Greater than the id of everything that this value depends on.
  public int id() {
    return id;
  }

  public Node node() {
    return node;
  }

  public Lane lane() {
    return lane;
  }

  public Domain domain() {
    return domain;
  }

  public boolean isConstant() {
    return node instanceof Node.Constant;
  }

  public boolean isConstant(long bits) {
    return node instanceof Node.Constant(long own) && own == bits;
  }

  /// That operand of this value if it applies `op`, or else null.
  public @Nullable Value operandOf(Op op, int index) {
    return node instanceof Node.Apply apply && apply.op() == op
        ? apply.operands().get(index)
        : null;
  }

  /// Everything that must be known first, the lengths of domains and the contents of stores
  /// included.
  public List<Value> dependencies() {
    return switch (node) {
      case Node.Constant _ -> List.of();
      case Node.Index _ -> withLength(domain, List.of());
      case Node.Read(Source source, Value start) -> withLength(domain, withContents(source, start));
      case Node.Gather(Source source, Value position) -> withContents(source, position);
      case Node.Apply apply -> apply.operands();
      case Node.Invoke invoke -> invoke.dependencies();
      case Node.Reported reported -> List.of(reported.invocation());
      case Node.Scan scan -> withLength(domain, List.of(scan.addend()));
      case Node.State state -> withLength(domain, state.fold().starts());
      case Node.Result result -> result.sink().dependencies();
    };
  }

  static List<Value> withLength(Domain domain, List<Value> values) {
    Value length = domain.lengthOrNull();
    if (length == null) {
      return values;
    }
    List<Value> all = new ArrayList<>(values);
    all.add(length);
    return all;
  }

  private static List<Value> withContents(Source source, Value position) {
    List<Value> all = new ArrayList<>(List.of(position));
    if (source instanceof Sink.Store store) {
      all.addAll(store.dependencies());
    }
    return all;
  }

  @Override
  public boolean equals(Object other) {
    return this == other;
  }

  /// The id, so that the order of hashed values is the same in every run.
  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public String toString() {
    return "v" + id;
  }
}
