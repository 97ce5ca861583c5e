package dev.arrayfuse.internal.expr.function.user;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.Overload;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRule;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.Definition;
import dev.arrayfuse.internal.expr.function.table.Linker;
import dev.arrayfuse.internal.expr.function.table.Occasion;
import dev.arrayfuse.internal.expr.function.table.Operand;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/// A user's function.
///
/// @param method has the shape that [Overload] describes, and throws nothing
public record UserMethod(
    String name,
    List<DataType> parameters,
    DataType result,
    NullRule nullRule,
    boolean isDeterministic,
    MethodHandle method)
    implements CallRule {
  /// Spark's condition for one that throws.
  public static final String FAILED = "FAILED_EXECUTE_UDF";

  public UserMethod {
    parameters = List.copyOf(parameters);
  }

  /// The class in which a scalar method takes and returns values of that type that are not null.
  public static Class<?> carrier(DataType type) {
    return Linker.carrier(type);
  }

  public Definition definition() {
    String usage =
        parameters.stream().map(DataType::sql).collect(Collectors.joining(", ", name + "(", ")"));
    Operand[] operands = parameters.stream().map(_ -> Takes.ANY).toArray(Operand[]::new);
    return new Definition(List.of(name), usage, Returns.OTHER.from(operands), this);
  }

  @Override
  public Expr build(CallBuilder call, List<Expr> written) {
    List<Expr> arguments = new ArrayList<>();
    MethodHandle handle = method;
    if (!isDeterministic) {
      Occasion occasion = call.occasion();
      arguments.add(new Expr.RowNumber());
      arguments.addAll(occasion.positions());
      handle = Journal.once(method, occasion);
      // The first argument tells the planner that two calls differ.
      arguments.addFirst(CallRules.integer(occasion.call()));
    }
    for (int i = 0; i < written.size(); i++) {
      if (!converts(written.get(i).type(), parameters.get(i))) {
        throw call.wrongInput(i, parameters.get(i).sql(), written.get(i));
      }
      arguments.add(call.cast(written.get(i), parameters.get(i)));
    }
    List<DataType> types = arguments.stream().map(Expr::type).toList();
    Overload overload =
        new Overload(name, types, result, Mode.ANSI, nullRule, handle, Intrinsic.USER);
    return new Expr.Call(overload, arguments, call.span());
  }

  /// Whether an argument is cast with no `CAST` written: only within its family.
  private static boolean converts(DataType from, DataType to) {
    return from == Simple.VOID
        || from.equals(to)
        || (Types.isNumeric(from) && Types.isNumeric(to))
        || (Types.isDateOrTimestamp(from) && Types.isDateOrTimestamp(to))
        || Types.areLikeIntervals(from, to)
        || Types.pairwise(from, to, UserMethod::converts);
  }
}
