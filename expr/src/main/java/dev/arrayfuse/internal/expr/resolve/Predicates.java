package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.Logical;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/// Spark's rules for `AND` and `OR`. Each takes a node whose children are already simplified.
final class Predicates {
  static final Literal TRUE = new Literal(true, Simple.BOOLEAN);
  static final Literal FALSE = new Literal(false, Simple.BOOLEAN);

  /// Keeps the search for common terms from growing as the square of a huge condition.
  private static final int MOST_TERM_PAIRS = 10_000;

  private final Simplifier simplifier;
  private final Equivalence equivalence;
  private final IdentityHashMap<Expr, Expr> predicates = new IdentityHashMap<>();

  Predicates(Simplifier simplifier, Equivalence equivalence) {
    this.simplifier = simplifier;
    this.equivalence = equivalence;
  }

  /// Replaces a null by false under `AND` and `OR`.
  Expr asPredicate(Expr condition) {
    if (!(condition instanceof Logical logical)) {
      return Trees.isNull(condition) ? FALSE : condition;
    }
    Expr result = predicates.get(logical);
    if (result == null) {
      result =
          logical(
              new Logical(
                  logical.isAnd(), asPredicate(logical.left()), asPredicate(logical.right())));
      predicates.put(logical, result);
    }
    return result;
  }

  Expr logical(Logical logical) {
    boolean neutral = logical.isAnd();
    Expr left = logical.left();
    Expr right = logical.right();
    if (Trees.is(neutral, left) || Trees.is(!neutral, right)) {
      return right;
    }
    boolean bothNull = Trees.isNull(left) && Trees.isNull(right);
    return Trees.is(neutral, right) || Trees.is(!neutral, left) || bothNull
        ? left
        : factored(logical);
  }

  /// `(p AND r) OR (q AND r)` becomes `r AND (p OR q)`, and `(p AND r) OR r` just `r`. Likewise
  /// with the operators exchanged.
  private Expr factored(Logical logical) {
    boolean inner = !logical.isAnd();
    List<Expr> left = terms(logical.left(), inner, new ArrayList<>());
    List<Expr> right = terms(logical.right(), inner, new ArrayList<>());
    if ((long) left.size() * right.size() > MOST_TERM_PAIRS) {
      return logical;
    }
    List<Expr> common =
        new ArrayList<>(left.stream().filter(term -> isAmong(term, right)).toList());
    if (common.isEmpty()) {
      return logical;
    }
    Optional<Expr> leftRest = joined(inner, left.stream().filter(term -> !isAmong(term, common)));
    Optional<Expr> rightRest = joined(inner, right.stream().filter(term -> !isAmong(term, common)));
    if (leftRest.isPresent() && rightRest.isPresent()) {
      common.add(logical(new Logical(logical.isAnd(), leftRest.get(), rightRest.get())));
    }
    return joined(inner, common.stream()).orElseThrow();
  }

  /// Stops once they are too many: shared operands can make them exponentially so.
  private List<Expr> terms(Expr expr, boolean isAnd, List<Expr> terms) {
    if (terms.size() <= MOST_TERM_PAIRS
        && expr instanceof Logical logical
        && logical.isAnd() == isAnd
        && !simplifier.isOutput(expr)) {
      return terms(logical.right(), isAnd, terms(logical.left(), isAnd, terms));
    }
    terms.add(expr);
    return terms;
  }

  private boolean isAmong(Expr term, List<Expr> terms) {
    return terms.stream().anyMatch(other -> equivalence.same(term, other));
  }

  private static Optional<Expr> joined(boolean isAnd, Stream<Expr> terms) {
    return terms.reduce((left, right) -> new Logical(isAnd, left, right));
  }
}
