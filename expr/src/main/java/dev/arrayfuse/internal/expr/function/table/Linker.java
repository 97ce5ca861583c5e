package dev.arrayfuse.internal.expr.function.table;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.Interval;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.DataType.Struct;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Overload;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.table.Definition.Scalar;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/// Finds a function's scalar method and adapts it to the shape that [Overload] promises.
///
/// A method may take a [Site] first and an [Outcome] last. Among methods of one name, the one with
/// the narrowest parameters that hold the arguments wins, and its result is narrowed by a Java
/// cast. So one method on `long` can serve all the integers, and one on `Object` every type.
public final class Linker {
  /// Each widens to those after it.
  private static final List<Class<?>> INTEGERS =
      List.of(boolean.class, byte.class, short.class, int.class, long.class);

  private static final int NO_FIT = 1 << 16;

  private Linker() {}

  static MethodHandle link(Scalar function, Site site) {
    List<Class<?>> arguments = arguments(function, site);
    Method best = null;
    int bestCost = NO_FIT;
    for (Method method : function.owner().getDeclaredMethods()) {
      int cost = method.getName().equals(function.method()) ? cost(arguments, method) : NO_FIT;
      if (cost < bestCost) {
        best = method;
        bestCost = cost;
      }
    }
    if (best == null) {
      throw new IllegalStateException("No method " + function.method() + arguments);
    }
    best.setAccessible(true);
    try {
      return adapt(MethodHandles.lookup().unreflect(best), arguments, site);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static MethodHandle adapt(MethodHandle method, List<Class<?>> arguments, Site site) {
    MethodHandle handle = method;
    if (handle.type().parameterCount() > 0 && handle.type().parameterType(0) == Site.class) {
      handle = handle.bindTo(site);
    }
    if (handle.type().lastParameterType() != Outcome.class) {
      handle = MethodHandles.dropArguments(handle, arguments.size(), Outcome.class);
    }
    MethodType type = MethodType.methodType(carrier(site.result()), arguments);
    return MethodHandles.explicitCastArguments(handle, type.appendParameterTypes(Outcome.class));
  }

  private static List<Class<?>> arguments(Scalar function, Site site) {
    if (function.signature().maximum() == Signature.UNBOUNDED) {
      return List.of(Object[].class);
    }
    List<Class<?>> classes = new ArrayList<>();
    for (DataType parameter : site.parameters()) {
      Class<?> carrier = carrier(parameter);
      boolean isBoxed = function.nullRule() == NullRule.ACCEPT;
      classes.add(isBoxed ? MethodType.methodType(carrier).wrap().returnType() : carrier);
    }
    return classes;
  }

  private static int cost(List<Class<?>> arguments, Method method) {
    List<Class<?>> parameters = new ArrayList<>(List.of(method.getParameterTypes()));
    parameters.remove(Site.class);
    parameters.remove(Outcome.class);
    if (parameters.size() != arguments.size()) {
      return NO_FIT;
    }
    int cost = 0;
    for (int i = 0; i < arguments.size(); i++) {
      cost += cost(arguments.get(i), parameters.get(i));
    }
    return cost;
  }

  private static int cost(Class<?> from, Class<?> to) {
    if (from == to) {
      return 0;
    }
    if (from == float.class && to == double.class) {
      return 1;
    }
    if (INTEGERS.contains(from) && INTEGERS.indexOf(to) > INTEGERS.indexOf(from)) {
      return INTEGERS.indexOf(to) - INTEGERS.indexOf(from);
    }
    return to == Object.class || to.isAssignableFrom(from) ? INTEGERS.size() : NO_FIT;
  }

  public static Class<?> carrier(DataType type) {
    return switch (type) {
      case Simple.BOOLEAN -> boolean.class;
      case Simple.TINYINT -> byte.class;
      case Simple.SMALLINT -> short.class;
      case Simple.INT, Simple.DATE -> int.class;
      case Simple.BIGINT, Simple.TIMESTAMP, Simple.TIMESTAMP_NTZ -> long.class;
      case Interval interval -> interval.isYearMonth() ? int.class : long.class;
      case Simple.FLOAT -> float.class;
      case Simple.DOUBLE -> double.class;
      case Simple.STRING, Simple.BINARY -> Text.class;
      case Decimal _ -> BigDecimal.class;
      case Array _, MapOf _, Struct _ -> List.class;
      default -> Object.class;
    };
  }
}
