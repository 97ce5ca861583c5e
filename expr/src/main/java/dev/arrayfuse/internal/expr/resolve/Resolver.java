package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Column;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Matches;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.expr.Top;
import dev.arrayfuse.internal.expr.function.time.Present;
import dev.arrayfuse.internal.expr.function.user.UserMethod;
import dev.arrayfuse.internal.expr.parse.Ast;
import dev.arrayfuse.internal.expr.parse.Parser;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Compiles Spark SQL text to typed expressions. It is immutable, and reports bad text as a
/// [dev.arrayfuse.internal.expr.SqlException].
public final class Resolver {

  private final Mode mode;
  private final ZoneId zone;
  private final Map<String, Literal> constants;
  private final List<UserMethod> functions;
  private final Map<String, Matches> lookups;

  public Resolver(boolean ansi, ZoneId zone) {
    this(ansi, zone, Map.of());
  }

  /// @param constants parameters whose values are known already. As in Spark, each `:name` becomes
  ///   its literal, so it may be a decimal, or stand where only a constant can.
  public Resolver(boolean ansi, ZoneId zone, Map<String, Literal> constants) {
    this(ansi ? Mode.ANSI : Mode.LEGACY, zone, Map.copyOf(constants), List.of(), Map.of());
  }

  private Resolver(
      Mode mode,
      ZoneId zone,
      Map<String, Literal> constants,
      List<UserMethod> functions,
      Map<String, Matches> lookups) {
    this.mode = mode;
    // As in Spark's default session, a date pattern calls it UTC and not Z.
    this.zone = zone.equals(ZoneOffset.UTC) ? ZoneId.of("UTC") : zone;
    this.constants = constants;
    this.functions = functions;
    this.lookups = lookups;
  }

  /// A resolver that also knows those functions.
  public Resolver withFunctions(List<UserMethod> added) {
    return new Resolver(mode, zone, constants, List.copyOf(added), lookups);
  }

  /// A resolver that also knows those lookup tables, by name.
  public Resolver withLookups(Map<String, ? extends Matches> tables) {
    return new Resolver(mode, zone, constants, functions, Map.copyOf(tables));
  }

  /// Resolves a select list against the columns.
  ///
  /// @param select each string holds one or more comma-separated outputs
  /// @param filter a condition on the columns and the outputs' aliases
  public Projection resolve(
      List<Field> columns, List<Field> parameters, List<String> select, @Nullable String filter) {
    return resolve(columns, parameters, select, filter, null);
  }

  /// The same, for only the best rows unless `order` is null.
  public Projection resolve(
      List<Field> columns,
      List<Field> parameters,
      List<String> select,
      @Nullable String filter,
      @Nullable OrderBy order) {
    return Stacks.deep(() -> project(columns, parameters, select, filter, order));
  }

  /// An expression that fails where the given one does, and whose value takes one bit.
  public static Expr probe(Expr expr) {
    Calls calls = new Calls(Mode.ANSI, ZoneOffset.UTC, Map.of(), new Present(ZoneOffset.UTC));
    return Stacks.deep(() -> calls.apply("isnull", new Span("", 0, 0), expr));
  }

  /// The value of an expression that names no column.
  public Literal constant(String text) {
    return Stacks.deep(
        () -> {
          Ast ast = Parser.expression(text);
          Calls calls = new Calls(mode, zone, lookups, new Present(zone));
          Expr bound = new Binder(new Scope(List.of(), List.of()), calls).bind(ast);
          return Constants.evaluate(new Simplifier(calls).simplifyRoot(bound, ast.span()));
        });
  }

  private Projection project(
      List<Field> columns,
      List<Field> parameters,
      List<String> select,
      @Nullable String filter,
      @Nullable OrderBy order) {
    List<Ast.Item> items = Parser.selectLists(select);
    List<Field> withTimes = new ArrayList<>(parameters);
    Calls calls = new Calls(mode, zone, lookups, new Present(zone, withTimes));
    Scope scope = new Scope(columns, parameters);
    constants.forEach(scope::addConstant);
    functions.forEach(scope::addFunction);
    Binder binder = new Binder(scope, calls);
    SelectList list = new SelectList(calls);
    for (Ast.Item item : items) {
      if (item.value() instanceof Ast.Star star) {
        binder.expand(star).forEach(each -> list.add(each.name(), each.expr(), item.span()));
        continue;
      }
      Exploding generator = binder.bindGenerator(item);
      if (generator != null) {
        list.add(generator);
      } else {
        Expr expr = binder.bindOutput(item);
        list.add(name(item, expr, columns), expr, item.span());
      }
    }
    if (filter != null) {
      Ast ast = Parser.expression(filter);
      list.filter(condition(ast, binder, calls), ast.span());
    }
    Top top = order == null ? null : order.bind(list, scope, binder, calls.types());
    return list.project(columns, withTimes, top);
  }

  private static Expr condition(Ast ast, Binder binder, Calls calls) {
    Expr condition = calls.castNull(binder.bindFilter(ast), Simple.BOOLEAN, ast.span());
    if (condition.type() != Simple.BOOLEAN) {
      throw Diagnostics.error(
          "DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN",
          ast.span(),
          "A row filter must be BOOLEAN, not " + condition.type().sql() + ".",
          "compare it with something, as in x <> 0.");
    }
    return condition;
  }

  private static String name(Ast.Item item, Expr expr, List<Field> columns) {
    if (item.alias() != null) {
      return item.alias();
    }
    if (!(item.value() instanceof Ast.Name name)) {
      return item.span().text();
    }
    String column = expr instanceof Column bare ? columns.get(bare.index()).name() : "";
    return column.equalsIgnoreCase(name.name()) ? column : name.name();
  }
}
