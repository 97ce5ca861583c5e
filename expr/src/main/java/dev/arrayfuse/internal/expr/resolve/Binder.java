package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.When;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.MissingFunctions;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.Definition;
import dev.arrayfuse.internal.expr.function.table.Definition.Iteration;
import dev.arrayfuse.internal.expr.parse.Ast;
import dev.arrayfuse.internal.expr.resolve.Members.Named;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Resolves the names in a syntax tree and gives each node its type.
final class Binder {
  private final Scope scope;
  private final Calls calls;
  private final Forms forms;
  private final Members members;
  private final Concats concats;
  private final TypeChecks types;
  private int depth;
  private int deepest;
  private boolean isInFilter;

  Binder(Scope scope, Calls calls) {
    this.scope = scope;
    this.calls = calls;
    this.forms = calls.forms();
    this.types = calls.types();
    this.members = new Members(calls);
    this.concats = new Concats(calls);
  }

  /// Binds an output and puts its alias in scope. A bare column may have any type.
  Expr bindOutput(Ast.Item item) {
    if (item.aliases().size() > 1) {
      throw Diagnostics.error(
          "MULTI_ALIAS_WITHOUT_GENERATOR",
          item.span(),
          "Only a generator, such as posexplode, has several aliases.");
    }
    deepest = 0;
    Expr expr = item.value() instanceof Ast.Name name ? reference(name) : bind(item.value());
    // As in Spark, `s.x` is also known as `x` from here on.
    boolean isDotted =
        item.value() instanceof Ast.Subscript last
            && last.index().span().end() == last.span().end();
    String alias = item.alias() == null && isDotted ? nameOf(item.value()) : item.alias();
    if (alias != null) {
      scope.addAlias(new Scope.Entry(alias, expr, deepest));
    }
    return expr;
  }

  /// Binds the output if it is a generator, and puts the names of its columns in scope.
  @Nullable Exploding bindGenerator(Ast.Item item) {
    if (!(item.value() instanceof Ast.Call call)) {
      return null;
    }
    Definition function = scope.function(call.name());
    if (function == null || !(function.body() instanceof Definition.Generator generator)) {
      return null;
    }
    checkCount(call, call.arguments().size(), function);
    deepest = 0;
    CallBuilder builder = calls.builder(call.name(), call.span());
    Exploding bound =
        Exploding.of(
            builder, generator, call.arguments().stream().map(this::bind).toList(), item.aliases());
    bound
        .columns()
        .forEach(column -> scope.addAlias(new Scope.Entry(column.name(), column.expr(), deepest)));
    return bound;
  }

  /// The columns or the fields that a star stands for.
  List<Named> expand(Ast.Star star) {
    List<Ast.Name> target = star.target();
    if (target.isEmpty()) {
      star.except().forEach(path -> scope.column(path.getFirst()));
      return members.except(scope.columns(), star.except());
    }
    Expr struct = types.operand(scope.starTarget(target.getFirst()), star.span());
    for (Ast.Name name : target.subList(1, target.size())) {
      struct = members.field(struct, name);
    }
    List<Named> fields = members.fields(struct, star.span());
    Scope inner = new Scope(((DataType.Struct) struct.type()).fields(), List.of());
    star.except().forEach(path -> inner.column(path.getFirst()));
    return members.except(fields, star.except());
  }

  /// It comes after the outputs, whose aliases it sees.
  Expr bindFilter(Ast ast) {
    isInFilter = true;
    return bind(ast);
  }

  Expr bind(Ast ast) {
    return concats.flattened(bindNode(ast));
  }

  private Expr bindNode(Ast ast) {
    reach(++depth, ast.span());
    Expr expr =
        switch (ast) {
          case Ast.Constant constant -> constant.literal();
          case Ast.Name name -> types.operand(reference(name), name.name(), name.span());
          case Ast.Parameter name -> types.operand(scope.find(name), name.span());
          case Ast.Call call -> call(call);
          case Ast.Cast cast ->
              calls.writtenCast(
                  bind(cast.value()),
                  cast.type(),
                  cast.isTry() ? Mode.TRY : calls.mode(),
                  cast.span());
          case Ast.Subscript subscript ->
              members.subscript(bind(subscript.base()), bind(subscript.index()), subscript);
          case Ast.Aliased aliased -> bind(aliased.value());
          case Ast.Case conditional -> conditional(conditional);
          case Ast.Lambda lambda ->
              throw Diagnostics.error(
                  "INVALID_LAMBDA_FUNCTION_CALL.NON_HIGHER_ORDER_FUNCTION",
                  lambda.span(),
                  "Only a higher-order function takes a lambda.",
                  "write it as in transform(a, x -> x + 1).");
          case Ast.Star star ->
              throw Diagnostics.error(
                  "INVALID_USAGE_OF_STAR_OR_REGEX",
                  star.span(),
                  "`*` cannot stand here.",
                  "name a column.");
        };
    types.checkSize(expr.type(), ast.span());
    depth--;
    return expr;
  }

  private Expr reference(Ast.Name name) {
    String word = name.name().toLowerCase(Locale.ROOT);
    if ((word.equals("current_date") || word.equals("current_timestamp")) && !scope.has(name)) {
      return calls.apply(word, name.span());
    }
    Scope.Entry entry = scope.find(name);
    reach(depth + entry.depth(), name.span());
    return entry.expr();
  }

  private void reach(int level, Span span) {
    Interrupts.check();
    Limits.checkExpressionDepth(level, span);
    deepest = Math.max(deepest, level);
  }

  private Expr call(Ast.Call call) {
    Definition function = scope.function(call.name());
    if (function == null) {
      throw MissingFunctions.error(call.name(), call.span());
    }
    if (function.body() instanceof Definition.Generator) {
      throw Diagnostics.error(
          "UNSUPPORTED_GENERATOR." + (isInFilter ? "OUTSIDE_SELECT" : "NESTED_IN_EXPRESSIONS"),
          call.span(),
          Diagnostics.quote(call.name()) + " gives rows, so it must be an output by itself.",
          "name its column, as in explode(a) AS x, and use that name here.");
    }
    if (function.body() instanceof Iteration) {
      checkCount(call, call.arguments().size(), function);
      LambdaArguments written =
          new WrittenArguments(this, scope, call.arguments(), function.usage());
      return new Lambdas(calls.builder(call.name(), call.span()), function, written).bind();
    }
    boolean isConcat = call.name().equals(Concats.NAME);
    List<Expr> arguments = new ArrayList<>();
    List<@Nullable String> names = new ArrayList<>();
    for (Ast argument : call.arguments()) {
      if (argument instanceof Ast.Star star) {
        for (Named each : expand(star)) {
          arguments.add(types.operand(each.expr(), star.span()));
          names.add(each.name());
        }
      } else {
        arguments.add(isConcat ? bindNode(argument) : bind(argument));
        // Unlike `struct`, `arrays_zip` spells a lambda's parameter as it was declared.
        names.add(
            argument instanceof Ast.Name name && call.name().equals("arrays_zip")
                ? scope.spelling(name)
                : nameOf(argument));
      }
    }
    checkCount(call, arguments.size(), function);
    Expr result = calls.apply(call.name(), function, arguments, names, call.span());
    if (isConcat) {
      concats.addLink(result);
    }
    return result;
  }

  /// The name that an expression gives to a field of a struct.
  private static @Nullable String nameOf(Ast ast) {
    return switch (ast) {
      case Ast.Name name -> name.name();
      case Ast.Aliased aliased -> aliased.name();
      case Ast.Subscript(_, Ast.Constant(Literal(Text field, _), _), _) -> field.toString();
      default -> null;
    };
  }

  private static void checkCount(Ast.Call call, int count, Definition function) {
    int minimum = function.signature().minimum();
    int maximum = function.signature().maximum();
    if (count >= minimum && count <= maximum) {
      return;
    }
    int bound = count < minimum ? minimum : maximum;
    String limit = minimum == maximum ? "" : count < minimum ? "at least " : "at most ";
    throw Diagnostics.error(
        "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
        call.span(),
        "`%s` takes %s%d argument%s, not %d."
            .formatted(call.name(), limit, bound, bound == 1 ? "" : "s", count),
        "write " + function.usage() + ".");
  }

  private Expr conditional(Ast.Case conditional) {
    Expr operand = conditional.operand() == null ? null : bind(conditional.operand());
    List<When> branches = new ArrayList<>();
    for (Ast.When branch : conditional.branches()) {
      Span span = branch.condition().span();
      Expr condition = bind(branch.condition());
      if (operand != null) {
        condition = calls.apply("=", span, operand, condition);
      }
      branches.add(new When(Forms.condition(condition, span), bind(branch.result())));
    }
    Ast otherwise = conditional.otherwise();
    Expr fallback = otherwise == null ? new Literal(null, Simple.VOID) : bind(otherwise);
    return forms.conditional("CASE", branches, fallback, conditional.span());
  }
}
