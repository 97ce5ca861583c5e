package dev.arrayfuse.internal.spark.translate;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.table.Definition;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.expressions.objects.InvokeLike;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.jspecify.annotations.Nullable;

/// Finds the entry of our function table that one of Catalyst's expressions stands for. Its
/// children are the function's arguments, unless [Calls] or [HigherOrderCalls] says otherwise.
final class SparkFunctions {
  private static final String SPARK = "org.apache.spark.";

  /// By what [Definition#inSpark] names, and else by the class that Spark registers for a name.
  static final Map<String, Definition> BY_CLASS = byClass();

  private SparkFunctions() {}

  static Definition of(Expression node) {
    Class<?> owner = owner(node);
    String key = node instanceof InvokeLike ? describe(node) : owner.getSimpleName();
    Definition function = owner.getName().startsWith(SPARK) ? BY_CLASS.get(key) : null;
    if (function == null) {
      throw new Untranslatable("ArrayFuse does not have " + Wording.function(node));
    }
    return function;
  }

  /// The object whose method the node invokes, if that is a constant.
  static @Nullable Object evaluator(Expression node) {
    return node instanceof Invoke invoke && invoke.targetObject() instanceof Literal target
        ? target.value()
        : null;
  }

  /// By name, since Spark has the class only from 4.2 on.
  static boolean isVectorFunction(StaticInvoke invoke) {
    return invoke.staticObject().getSimpleName().equals("VectorFunctionImplUtils");
  }

  private static Class<?> owner(Expression node) {
    return node instanceof StaticInvoke invoke
        ? invoke.staticObject()
        : Objects.requireNonNullElse(evaluator(node), node).getClass();
  }

  /// A method by its class and name, as [Definition#inSpark] has it.
  static String describe(Expression node) {
    return switch (node) {
      case StaticInvoke invoke -> owner(node).getSimpleName() + "." + invoke.functionName();
      case Invoke invoke -> owner(node).getSimpleName() + "." + invoke.functionName();
      default -> node.prettyName();
    };
  }

  private static Map<String, Definition> byClass() {
    Map<String, Definition> functions = new HashMap<>();
    var registered = asJava(FunctionRegistry$.MODULE$.expressions());
    for (Definition function : Functions.all()) {
      function.sparkClasses().forEach(name -> functions.put(name, function));
      if (registered.containsKey(function.names().getFirst())) {
        String name = registered.get(function.names().getFirst())._1().getClassName();
        functions.putIfAbsent(name.substring(name.lastIndexOf('.') + 1), function);
      }
    }
    return Map.copyOf(functions);
  }
}
