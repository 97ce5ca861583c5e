package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.DataType.Struct;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.HigherOrder;
import dev.arrayfuse.internal.expr.Expr.HigherOrder.Kind;
import dev.arrayfuse.internal.expr.Expr.Lambda;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Expr.Variable;
import dev.arrayfuse.internal.expr.Matches;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.collection.CollectionSyntax;
import dev.arrayfuse.internal.expr.function.logic.FailingCalls;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.Definition;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Occasion;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.parse.Ddl;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// [Calls], for one call in the text.
record ResolvingCallBuilder(
    Calls calls, String name, Mode mode, Span span, List<@Nullable String> argumentNames)
    implements CallBuilder {
  /// The name of the calls that [#raise] makes.
  static final String RAISE = "raise_error";

  @Override
  public ZoneId zone() {
    return calls.zone();
  }

  @Override
  public Map<String, Matches> lookups() {
    return calls.lookups();
  }

  @Override
  public CallBuilder as(String function, Mode callMode) {
    return new ResolvingCallBuilder(calls, function, callMode, span, List.of());
  }

  @Override
  public Expr operate(String operator, Mode operatorMode, Expr left, Expr right) {
    Definition function = Functions.get(operator);
    return as("stored " + operator, operatorMode)
        .call(function.signature(), (Implementation) function.body(), left, right);
  }

  @Override
  public Expr call(String function, Expr... arguments) {
    return calls.apply(function, span, arguments);
  }

  @Override
  public Expr call(Signature signature, Implementation method, Expr... arguments) {
    return calls.coerceAndLink(name, signature, method, List.of(arguments), mode, span);
  }

  @Override
  public Expr link(Implementation method, DataType result, List<Expr> arguments) {
    return calls.link(name, method, arguments, result, mode, span);
  }

  @Override
  public Expr cast(Expr value, DataType type) {
    return calls.cast(value, type, span);
  }

  @Override
  public Expr cast(Expr value, DataType type, Mode castMode) {
    return calls.cast(value, type, castMode, span);
  }

  @Override
  public Expr retype(Expr value, DataType type) {
    return calls.retype(value, type, span);
  }

  @Override
  public Expr field(Expr struct, int ordinal) {
    DataType type = ((Struct) struct.type()).fields().get(ordinal).type();
    List<Expr> arguments = List.of(struct, new Literal(ordinal, Simple.INT));
    return calls.link("field", CollectionSyntax.FIELD, arguments, type, calls.mode(), span);
  }

  @Override
  public Expr struct(List<String> names, List<Expr> values) {
    List<Field> fields = new ArrayList<>();
    for (Expr value : values) {
      fields.add(new Field(names.get(fields.size()), value.type()));
    }
    return calls.link(
        "struct", CollectionSyntax.STRUCT, values, new Struct(fields), calls.mode(), span);
  }

  @Override
  public Expr raise(String condition, Expr message, DataType type) {
    List<Expr> arguments = List.of(new Literal(Text.of(condition), Simple.STRING), message);
    return calls.link(RAISE, FailingCalls.RAISE, arguments, type, Mode.ANSI, span);
  }

  @Override
  public @Nullable String argumentName(int index) {
    return index < argumentNames.size() ? argumentNames.get(index) : null;
  }

  @Override
  public Expr ordered(Expr value) {
    return Arguments.ordered(name, value, span);
  }

  @Override
  public @Nullable DataType widest(List<Expr> values) {
    return calls.coercion().widest(values, true);
  }

  @Override
  public Expr to(Takes parameter, int index, Expr value) {
    return calls.arguments().to(parameter, name, index, value, span);
  }

  @Override
  public List<Expr> widen(List<Expr> values) {
    return calls.arguments().widen(name, values, true, span);
  }

  @Override
  public @Nullable DataType tightest(DataType a, DataType b) {
    return calls.coercion().ofElements(a, b, true);
  }

  @Override
  public @Nullable DataType wider(DataType a, DataType b) {
    return calls.coercion().ofElements(a, b, false);
  }

  @Override
  public @Nullable Literal constant(Expr value) {
    return calls.foldable(value);
  }

  @Override
  public boolean isFixed(Expr value) {
    return calls.constants().isConstant(value);
  }

  @Override
  public Occasion occasion() {
    return calls.occasions().next();
  }

  @Override
  public Variable variable(DataType type) {
    return calls.newVariable(type);
  }

  @Override
  public Expr transform(Expr array, Function<Expr, Expr> body) {
    Lambda lambda = lambda(array, body);
    DataType type = new Array(lambda.body().type());
    return new HigherOrder(Kind.TRANSFORM, List.of(array), List.of(lambda), type, span);
  }

  @Override
  public Expr filter(Expr array, Function<Expr, Expr> predicate) {
    List<Lambda> lambdas = List.of(lambda(array, predicate));
    return new HigherOrder(Kind.FILTER, List.of(array), lambdas, array.type(), span);
  }

  @Override
  public SqlException wrongInput(int index, String expected, Expr actual) {
    return Mismatches.input(Mismatches.argument(index, name), expected, actual.type(), span, null);
  }

  @Override
  public SqlException error(String condition, String message) {
    return Diagnostics.error(condition, span, message);
  }

  private Lambda lambda(Expr array, Function<Expr, Expr> body) {
    Variable element = variable(((Array) array.type()).element());
    return new Lambda(List.of(element), body.apply(element));
  }

  @Override
  public DataType schema(String ddl) {
    return Ddl.typeOrSchema(ddl);
  }
}
