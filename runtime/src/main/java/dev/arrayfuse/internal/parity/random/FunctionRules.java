package dev.arrayfuse.internal.parity.random;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.table.Definition;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Operand;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.function.table.Signature.Unify;
import dev.arrayfuse.internal.expr.function.table.Trait;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// A rule for each function of the table whose signature says what it gives.
final class FunctionRules {
  /// Those whose result has the first argument's type, unless that is a decimal.
  private static final Set<Returns> KEEPING = EnumSet.range(Returns.SUM, Returns.ROUNDED);

  static final List<Rule> ALL =
      Functions.all().stream().filter(FunctionRules::isOrdinary).map(FunctionRules::rule).toList();

  private FunctionRules() {}

  private static boolean isOrdinary(Definition function) {
    Signature signature = function.signature();
    return isWord(function.names().getFirst())
        && signature.unify() != Unify.ELEMENT
        && (signature.returns().fixed() != null
            || signature.returns() == Returns.FIRST
            || KEEPING.contains(signature.returns()));
  }

  private static boolean isWord(String name) {
    return Character.isLetter(name.charAt(0));
  }

  private static Rule rule(Definition function) {
    if (function.has(Trait.READS_CLOCK)) {
      return Rule.of(
          1,
          Simple.BOOLEAN,
          (scope, type) -> Rule.infix(call(function, scope, type), ">", "DATE '2001-01-01'"));
    }
    boolean isLowered =
        function.body() instanceof Implementation method && method.intrinsic() != null;
    return Rule.of(
        isLowered ? 2 : 1,
        type -> gives(function.signature(), type),
        (scope, type) -> call(function, scope, type));
  }

  private static boolean gives(Signature signature, DataType type) {
    if (signature.returns().fixed() != null) {
      return type.equals(signature.returns().fixed());
    }
    Takes first = signature.operand(0).takes();
    return first.accepts(type)
        && (first != Takes.ANY || Types.isOrdered(type))
        && (signature.returns() == Returns.FIRST || !(type instanceof Decimal));
  }

  private static String call(Definition function, Scope scope, DataType result) {
    Signature signature = function.signature();
    int declared = signature.operands().size();
    // Without its seed or its time, a call would have no one answer.
    int least =
        function.has(Trait.RANDOM)
            ? declared
            : Math.max(signature.minimum(), Math.min(declared, 1));
    String[] arguments =
        new String[scope.dice().between(least, Math.min(signature.maximum(), declared + 1))];
    Map<Takes, DataType> types = new HashMap<>();
    if (signature.returns().fixed() == null) {
      types.put(signature.operand(0).takes(), result);
    }
    for (int i = 0; i < arguments.length; i++) {
      Operand operand = signature.operand(i);
      DataType type = types.computeIfAbsent(operand.takes(), takes -> type(takes, scope));
      if (!operand.samples().isEmpty()) {
        arguments[i] = sample(operand, scope);
      } else if (type == Simple.INT && operand.takes() == Takes.INT && scope.dice().percent(60)) {
        arguments[i] = Template.write("{small}", scope, type);
      } else {
        arguments[i] = i > 0 && scope.dice().percent(25) ? scope.literal(type) : scope.any(type);
      }
    }
    List<String> names = function.names().stream().filter(FunctionRules::isWord).toList();
    return Rule.call(scope.dice().among(names), arguments);
  }

  /// One that the parameter takes, or that Spark casts for it.
  private static DataType type(Takes takes, Scope scope) {
    return switch (takes) {
      case ANY -> RandomTypes.elementOf(scope.orderedArrayType());
      case ARRAY, ARRAY_OR_NULL -> scope.arrayType();
      case MAP -> scope.mapType();
      case STRING_ARRAY, VECTOR -> takes.preferred();
      case DOUBLE -> scope.type(RandomTypes.NUMBERS);

      default -> scope.type(RandomTypes.ALL_SCALARS.stream().filter(takes::accepts).toList());
    };
  }

  /// Half of the time it differs from row to row, if it may.
  private static String sample(Operand operand, Scope scope) {
    Dice dice = scope.dice();
    if (operand.isConstant() || dice.percent(50)) {
      return dice.among(operand.samples());
    }
    String other =
        operand.takes() == Takes.STRING && dice.percent(30)
            ? scope.any(Simple.STRING)
            : dice.among(operand.samples());
    return Rule.call("IF", scope.any(Simple.BOOLEAN), dice.among(operand.samples()), other);
  }
}
