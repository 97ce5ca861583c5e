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
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextList;
import dev.arrayfuse.internal.expr.TextView;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// Chooses a function's scalar method and adapts it to the shape that [Overload] promises.
///
/// A method may take a [Site] first and an [Outcome] last, and any number of arguments as one
/// array. The one with the narrowest parameters that hold the arguments wins, and its result is
/// narrowed by a Java cast. So one method on `long` can serve all the integers, and one on `Object`
/// every type.
public final class Linker {
  /// Each widens to those after it.
  private static final List<Class<?>> INTEGERS =
      List.of(boolean.class, byte.class, short.class, int.class, long.class);

  private static final int NO_FIT = 1 << 16;

  private static final Map<MethodReference, MethodHandle> HANDLES = new ConcurrentHashMap<>();

  private Linker() {}

  static MethodHandle link(Implementation function, Site site) {
    List<Class<?>> arguments = arguments(function, site);
    MethodHandle best = null;
    int bestCost = NO_FIT;
    for (MethodReference reference : function.methods()) {
      MethodHandle method = HANDLES.computeIfAbsent(reference, Linker::handle);
      int cost = cost(arguments, method);
      if (cost < bestCost) {
        best = method;
        bestCost = cost;
      }
    }
    if (best == null) {
      throw new IllegalStateException("No method takes " + arguments);
    }
    return adapt(best, arguments, site);
  }

  /// A reference's serial form is the one place where Java says which method it names.
  static MethodHandle handle(MethodReference reference) {
    try {
      Method serialize = reference.getClass().getDeclaredMethod("writeReplace");
      serialize.setAccessible(true);
      SerializedLambda named = (SerializedLambda) serialize.invoke(reference);
      ClassLoader loader = Linker.class.getClassLoader();
      return MethodHandles.privateLookupIn(
              reference.getClass().getNestHost(), MethodHandles.lookup())
          .findStatic(
              Class.forName(named.getImplClass().replace('/', '.'), false, loader),
              named.getImplMethodName(),
              MethodType.fromMethodDescriptorString(named.getImplMethodSignature(), loader));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("A scalar method must be static", e);
    }
  }

  private static MethodHandle adapt(MethodHandle method, List<Class<?>> arguments, Site site) {
    List<Class<?>> parameters = parameters(method);
    MethodHandle handle = method;
    if (handle.type().parameterCount() > 0 && handle.type().parameterType(0) == Site.class) {
      handle = handle.bindTo(site);
    }
    if (handle.type().lastParameterType() != Outcome.class) {
      handle = MethodHandles.dropArguments(handle, parameters.size(), Outcome.class);
    }
    MethodType type =
        handle.type().changeReturnType(viewOr(handle.type().returnType(), carrier(site.result())));
    for (int i = 0; i < parameters.size() && !isVariadic(parameters); i++) {
      type = type.changeParameterType(i, viewOr(parameters.get(i), arguments.get(i)));
    }
    return MethodHandles.explicitCastArguments(handle, type);
  }

  /// A method that works on views keeps them, since that is what spares fused code the objects.
  private static Class<?> viewOr(Class<?> declared, Class<?> carrier) {
    return declared == TextView.class || declared == TextList.class ? declared : carrier;
  }

  private static List<Class<?>> parameters(MethodHandle method) {
    List<Class<?>> parameters = new ArrayList<>(method.type().parameterList());
    parameters.remove(Site.class);
    parameters.remove(Outcome.class);
    return parameters;
  }

  private static boolean isVariadic(List<Class<?>> parameters) {
    return parameters.size() == 1 && parameters.getFirst().isArray();
  }

  private static List<Class<?>> arguments(Implementation function, Site site) {
    List<Class<?>> classes = new ArrayList<>();
    for (DataType parameter : site.parameters()) {
      Class<?> carrier = carrier(parameter);
      boolean isBoxed = function.nullRule() == NullRule.ACCEPT;
      classes.add(isBoxed ? MethodType.methodType(carrier).wrap().returnType() : carrier);
    }
    return classes;
  }

  private static int cost(List<Class<?>> arguments, MethodHandle method) {
    List<Class<?>> parameters = parameters(method);
    if (isVariadic(parameters)) {
      Class<?> each = parameters.getFirst().componentType();
      return each == Object.class
          ? NO_FIT - 1
          : arguments.stream().allMatch(each::isAssignableFrom) ? NO_FIT - 2 : NO_FIT;
    }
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
    if (from == to || (from == List.class && to == TextList.class)) {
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
