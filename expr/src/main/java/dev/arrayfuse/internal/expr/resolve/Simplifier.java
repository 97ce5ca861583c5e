package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Call;
import dev.arrayfuse.internal.expr.Expr.Case;
import dev.arrayfuse.internal.expr.Expr.Coalesce;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.When;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Overload;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.Weight;
import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.logic.FailingCalls;
import dev.arrayfuse.internal.expr.function.table.Trait;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Folds constants and applies [Rewrites], visiting each node of the DAG once.
///
/// Spark's optimizer decides which errors a query raises, so its habits are kept. A constant that
/// fails outside any conditional fails every row. A chain of `+` or `*` gathers its constants.
final class Simplifier {
  /// Where in an output the walk is.
  private record Place(Span span, boolean isConditional) {}

  /// More than any text can spell out.
  private static final long HEAVIEST_LITERAL = Limits.EXPRESSION_TOKENS;

  private final Calls calls;
  private final Rewrites rewrites;

  private final IdentityHashMap<Expr, Expr> done = new IdentityHashMap<>();

  /// The inner links of chains that stay as they are.
  private final Set<Expr> keptInOrder = Trees.newSet();

  private final Set<Expr> outputs = Trees.newSet();
  private @Nullable Call certainFailure;

  Simplifier(Calls calls) {
    this.calls = calls;
    this.rewrites = new Rewrites(calls, this);
  }

  Expr simplifyRoot(Expr root, Span span) {
    certainFailure = null;
    Expr simplified = simplify(root, new Place(span, false));
    outputs.add(simplified);
    return certainFailure == null ? simplified : failing(certainFailure, root.type());
  }

  /// Simplifies a condition further, where null means the same as false.
  Expr asPredicate(Expr condition) {
    return rewrites.asPredicate(condition);
  }

  /// Simplifies a node whose children are simplified.
  Expr settle(Expr expr) {
    Interrupts.check();
    if (expr instanceof Call call
        && Trees.allLiterals(call.arguments())
        && !Trees.calls(call, Intrinsic.USER)) {
      return fold(call, new Place(call.span(), true));
    }
    return rewrites.apply(expr);
  }

  /// Moves a call into the branches of the conditional that is its argument at `position`.
  Expr intoBranches(Call call, int position, Case conditional) {
    List<When> branches = new ArrayList<>();
    for (When branch : conditional.branches()) {
      branches.add(new When(branch.condition(), replace(call, position, branch.result())));
    }
    return new Case(branches, replace(call, position, conditional.otherwise()));
  }

  private Expr replace(Call call, int position, Expr argument) {
    List<Expr> arguments = new ArrayList<>(call.arguments());
    arguments.set(position, argument);
    return settle(Trees.withChildren(call, arguments));
  }

  /// Whether `expr` is the whole of an earlier output, which Spark's rules do not look into.
  boolean isOutput(Expr expr) {
    return outputs.contains(expr);
  }

  private Expr simplify(Expr expr, Place outer) {
    Expr result = expr instanceof Literal ? expr : done.get(expr);
    if (result != null) {
      return result;
    }
    Place place = expr instanceof Call call ? new Place(call.span(), outer.isConditional()) : outer;
    if (calls.constants().isConstant(expr)) {
      result = fold(expr, place);
    } else if (expr instanceof Call call && startsChain(call)) {
      result = gatherConstants(call, place);
    } else {
      result = simplifyChildren(expr, place);
    }
    done.put(expr, result);
    return result;
  }

  private Expr simplifyChildren(Expr expr, Place place) {
    boolean branches = expr instanceof Case || expr instanceof Coalesce;
    Place inner = branches ? new Place(place.span(), true) : place;
    List<Expr> children = new ArrayList<>();
    for (Expr child : Trees.children(expr)) {
      children.add(simplify(child, inner));
    }
    return settle(Trees.withChildren(expr, children));
  }

  private Expr fold(Expr constant, Place place) {
    try {
      Literal value = Constants.evaluate(constant);
      return isTooHeavy(value) ? withFoldedOperands(constant, place) : value;
    } catch (SqlException error) {
      Call failure = FailingCalls.raising(error, place.span());
      if (!place.isConditional() && certainFailure == null) {
        certainFailure = failure;
      }
      return failing(failure, constant.type());
    }
  }

  /// The parts of a literal are hashed and copied, which a long `sequence` is better spared.
  private static boolean isTooHeavy(Literal literal) {
    return Types.isNested(literal.type())
        && Weight.of(literal.value(), literal.type(), HEAVIEST_LITERAL) > HEAVIEST_LITERAL;
  }

  private Expr withFoldedOperands(Expr constant, Place place) {
    Place inner = new Place(place.span(), true);
    return Trees.withChildren(
        constant, Trees.children(constant).stream().map(child -> simplify(child, inner)).toList());
  }

  private Expr failing(Call failure, DataType type) {
    Literal never = new Literal(null, type);
    return new Case(
        List.of(new When(calls.apply("isnull", failure.span(), failure), never)), never);
  }

  private static boolean isLink(Call call) {
    return Functions.has(call.overload(), Trait.ASSOCIATIVE);
  }

  private boolean startsChain(Call call) {
    return isLink(call) && Types.isInteger(call.type()) && !keptInOrder.contains(call);
  }

  /// Turns `1 + (x + y) + 2` into `(x + y) + 3`, which overflows on other values. Every link takes
  /// the mode of the outermost, so `try_add(x, y) + 1` can fail in `x + y`.
  private Expr gatherConstants(Call chain, Place place) {
    List<Expr> terms = new ArrayList<>();
    List<Call> links = new ArrayList<>();
    flatten(chain, chain.overload(), terms, links);
    Expr constant = null;
    List<Expr> others = new ArrayList<>();
    for (Expr term : terms) {
      Expr simplified = simplify(term, place);
      if (simplified instanceof Literal) {
        constant = link(chain, constant, simplified);
      } else {
        others.add(simplified);
      }
    }
    // Where every link wraps, their order does not matter.
    if (constant == null
        || links.stream().allMatch(link -> link.overload().mode() == Mode.LEGACY)) {
      keptInOrder.addAll(links);
      return simplifyChildren(chain, place);
    }
    Expr rest = null;
    for (Expr other : others) {
      rest = link(chain, rest, other);
    }
    return link(chain, rest, constant);
  }

  /// A node that is already done is a lateral alias, which Spark does not look into.
  private void flatten(Expr expr, Overload operator, List<Expr> terms, List<Call> links) {
    if (expr instanceof Call call
        && isLink(call)
        && call.overload().intrinsic() == operator.intrinsic()
        && !done.containsKey(call)
        && !calls.constants().isConstant(call)) {
      links.add(call);
      flatten(call.arguments().getFirst(), operator, terms, links);
      flatten(call.arguments().getLast(), operator, terms, links);
    } else {
      terms.add(expr);
    }
  }

  private Expr link(Call chain, @Nullable Expr left, Expr right) {
    return left == null
        ? right
        : settle(new Call(chain.overload(), List.of(left, right), chain.span()));
  }
}
