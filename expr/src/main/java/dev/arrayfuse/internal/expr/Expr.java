package dev.arrayfuse.internal.expr;

import dev.arrayfuse.internal.expr.DataType.Simple;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A resolved expression, with every coercion spelled out as a cast.
///
/// Expressions form a DAG: a lateral alias or the operand of `BETWEEN` is one object with several
/// parents. Compare and hash them by identity, since a record's own `equals` walks every path.
public sealed interface Expr {
  DataType type();

  record Column(int index, DataType type) implements Expr {}

  /// A `:name`, by its position among the declared parameters.
  record Parameter(int index, DataType type) implements Expr {}

  /// The input row's number among all the rows that a projector has been given.
  record RowNumber() implements Expr {
    @Override
    public DataType type() {
      return Simple.BIGINT;
    }
  }

  /// A constant, in the form that every boxed value has.
  ///
  /// | Type | Value |
  /// | --- | --- |
  /// | `BOOLEAN`, integers, floats | the box of Java's type |
  /// | `STRING`, `BINARY` | [Text] |
  /// | `DECIMAL` | a `BigDecimal` of the type's scale |
  /// | `DATE`, year-month interval | an `Integer` of days since 1970, or of months |
  /// | `TIMESTAMP`, `TIMESTAMP_NTZ`, day-time interval | a `Long` of microseconds |
  /// | `ARRAY` | a `List` that never changes |
  /// | `STRUCT` | a `List` of its fields |
  /// | `MAP` | a `List` of entries, each a `List` of the key and the value |
  record Literal(@Nullable Object value, DataType type) implements Expr {}

  /// A lambda's parameter. Its `id` is unique in the projection.
  record Variable(int id, DataType type) implements Expr {}

  /// A function of its arguments' values. The overload's null rule says which arguments are
  /// evaluated.
  record Call(Overload overload, List<Expr> arguments, Span span) implements Expr {
    public Call {
      arguments = List.copyOf(arguments);
    }

    @Override
    public DataType type() {
      return overload.result();
    }
  }

  /// Evaluates conditions in order until one is true, then only that branch's result.
  record Case(List<When> branches, Expr otherwise, DataType type) implements Expr {
    public Case {
      branches = List.copyOf(branches);
    }

    /// Keeps the type, which would otherwise cost a walk down a chain of `ELSE`s.
    public Case(List<When> branches, Expr otherwise) {
      this(branches, otherwise, otherwise.type());
    }
  }

  record When(Expr condition, Expr result) {}

  /// Evaluates operands in order until one is not null.
  record Coalesce(List<Expr> operands, DataType type) implements Expr {
    public Coalesce {
      operands = List.copyOf(operands);
    }

    public Coalesce(List<Expr> operands) {
      this(operands, operands.getFirst().type());
    }
  }

  /// Three-valued `AND` or `OR`. `right` is skipped where `left` decides the result.
  record Logical(boolean isAnd, Expr left, Expr right) implements Expr {
    @Override
    public DataType type() {
      return Simple.BOOLEAN;
    }
  }

  /// Evaluates `value` and, unless it is null, the candidates in order until one equals it.
  record In(Expr value, List<Expr> candidates) implements Expr {
    public In {
      candidates = List.copyOf(candidates);
    }

    @Override
    public DataType type() {
      return Simple.BOOLEAN;
    }
  }

  /// A function that applies lambdas to the elements of its first argument. A null there skips all
  /// the rest.
  record HigherOrder(
      Kind kind, List<Expr> arguments, List<Lambda> lambdas, DataType type, Span span)
      implements Expr {
    public HigherOrder {
      arguments = List.copyOf(arguments);
      lambdas = List.copyOf(lambdas);
    }

    public enum Kind {
      /// The array; a lambda of the element and, optionally, its index.
      TRANSFORM,
      /// The array; a predicate of the element and, optionally, its index.
      FILTER,
      /// The array; a predicate of the element and, optionally, its index.
      EXISTS,
      /// As `EXISTS`.
      FORALL,
      /// The array and the start; a merge of the accumulator, the element and, optionally, its
      /// index; and optionally a finish.
      AGGREGATE,
      /// The array; a comparator of two elements and, optionally, of how many pairs came before.
      /// Its `INT` is never null. [dev.arrayfuse.internal.expr.function.order.Sorter] says which
      /// pairs it sees.
      SORT
    }
  }

  record Lambda(List<Variable> parameters, Expr body) {
    public Lambda {
      parameters = List.copyOf(parameters);
    }
  }
}
