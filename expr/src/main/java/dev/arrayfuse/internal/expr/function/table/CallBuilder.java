package dev.arrayfuse.internal.expr.function.table;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.Variable;
import dev.arrayfuse.internal.expr.Matches;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// What the resolver lends to a [CallRule] for one call. All that it builds has that call's span.
public interface CallBuilder {
  /// The function's name as it was called, in lower case.
  String name();

  Span span();

  /// The session's mode, or the function's own if it has one.
  Mode mode();

  ZoneId zone();

  /// The lookup tables by name.
  Map<String, Matches> lookups();

  /// The type that DDL spells, or the struct of the columns that it lists.
  DataType schema(String ddl);

  /// A builder of calls that have another name and mode.
  CallBuilder as(String name, Mode mode);

  /// Calls a function or an operator of the table, as if it had been written.
  Expr call(String name, Expr... arguments);

  /// Coerces the arguments to a signature, and calls a method on them.
  Expr call(Signature signature, Implementation method, Expr... arguments);

  /// An operator of the table on two numbers, in a mode that need not be the session's. Its call
  /// has a name of its own, since it is no link in a chain of the operators that were written.
  Expr operate(String operator, Mode mode, Expr left, Expr right);

  /// Calls a method on arguments as they are.
  Expr link(Implementation method, DataType result, List<Expr> arguments);

  default Expr link(Implementation method, DataType result, Expr... arguments) {
    return link(method, result, List.of(arguments));
  }

  /// A cast in the session's mode, which the caller knows to be allowed.
  Expr cast(Expr value, DataType type);

  Expr cast(Expr value, DataType type, Mode mode);

  /// The same value under a type that holds it alike; see [Intrinsic#RETYPE].
  Expr retype(Expr value, DataType type);

  Expr field(Expr struct, int ordinal);

  Expr struct(List<String> names, List<Expr> values);

  /// A call that fails wherever it is evaluated, and is no constant.
  Expr raise(String condition, Expr message, DataType type);

  /// The name of the column, field or alias that the argument at `index` was written as, if any.
  @Nullable String argumentName(int index);

  /// As [#to], for a parameter to which Spark casts nothing but a bare `NULL`.
  default Expr exactly(Takes parameter, int index, Expr value) {
    if (value.type() != DataType.Simple.VOID && !parameter.accepts(value.type())) {
      throw wrongInput(index, parameter.description(), value);
    }
    return to(parameter, index, value);
  }

  /// Returns the value, or refuses it if it is or holds a map.
  Expr ordered(Expr value);

  /// The type that [#widen] would cast to, if there is one.
  @Nullable DataType widest(List<Expr> values);

  /// Casts the argument at `index` as Spark does implicitly, or refuses it.
  Expr to(Takes parameter, int index, Expr value);

  /// Casts the values to their widest type, or refuses them.
  List<Expr> widen(List<Expr> values);

  /// The narrowest type that both widen to, for a collection's elements, if there is one.
  @Nullable DataType tightest(DataType a, DataType b);

  /// A type for values of both, if there is one without turning strings into something else or the
  /// reverse.
  @Nullable DataType wider(DataType a, DataType b);

  /// The value of an expression that Spark calls foldable, else null. Raises the error of one that
  /// fails. In it, the time is that of the compilation.
  @Nullable Literal constant(Expr value);

  /// Whether it is a [#constant] that does not depend on the time.
  boolean isFixed(Expr value);

  /// What tells this call's evaluations apart. Ask once for each call that is not deterministic.
  Occasion occasion();

  /// A lambda's parameter that no name refers to.
  Variable variable(DataType type);

  /// `transform(array, x -> body)`.
  Expr transform(Expr array, Function<Expr, Expr> body);

  /// `filter(array, x -> predicate)`.
  Expr filter(Expr array, Function<Expr, Expr> predicate);

  /// An error for the argument at `index`, which should have been `expected`.
  SqlException wrongInput(int index, String expected, Expr actual);

  SqlException error(String condition, String message);
}
