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

  /// A string's address and length, or else the value itself.
  public List<Value> parts() {
    return node instanceof Node.Span(Value address, Value length)
        ? List.of(address, length)
        : List.of(this);
  }

  /// The buffer that this value is loaded from, if any.
  public @Nullable Source source() {
    return switch (node) {
      case Node.Read read -> read.source();
      case Node.Gather gather -> gather.source();
      default -> null;
    };
  }

  /// The sink whose loop must end before this value is known, if any.
  public @Nullable Sink finishedSink() {
    if (node instanceof Node.Result result) {
      return result.sink();
    }
    return source() instanceof Sink.Store store ? store : null;
  }

  /// The values of this domain, or of those around it, that it is computed from.
  public List<Value> operands() {
    return switch (node) {
      case Node.Constant _, Node.Result _ -> List.of();
      case Node.Index _ -> withLength(domain, List.of());
      case Node.Read read -> withLength(domain, List.of(read.start()));
      case Node.Gather gather -> List.of(gather.position());
      case Node.Apply apply -> apply.operands();
      case Node.Invoke invoke -> invoke.dependencies();
      case Node.Reported reported -> List.of(reported.invocation());
      case Node.Span _ -> parts();
      case Node.Find find -> find.operands();
      case Node.Listed listed -> List.of(listed.list(), listed.position());
      case Node.Scan scan -> withLength(domain, List.of(scan.addend()));
      case Node.State state -> withLength(domain, state.fold().starts());
    };
  }

  /// Everything that must be known first: the operands, and what feeds the [#finishedSink].
  public List<Value> dependencies() {
    Sink sink = finishedSink();
    if (sink == null) {
      return operands();
    }
    List<Value> all = new ArrayList<>(operands());
    all.addAll(sink.dependencies());
    return all;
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

  @Override
  public boolean equals(@Nullable Object other) {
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

  /// The value of an outer domain from which this one is loaded at `start + index`, if it is.
  public @Nullable Value runStart() {
    if (node instanceof Node.Read read) {
      return read.start();
    }
    for (int side = 0; side < 2 && node instanceof Node.Gather(_, Value position); side++) {
      Value start = position.operandOf(Op.ADD, side);
      Value index = position.operandOf(Op.ADD, 1 - side);
      if (start != null
          && index != null
          && index.node instanceof Node.Index
          && index.domain.equals(domain)
          && start.domain.depth() < domain.depth()) {
        return start;
      }
    }
    return null;
  }
}
