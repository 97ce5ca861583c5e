package dev.arrayfuse.internal.cpu.scalar;

import static java.lang.invoke.MethodType.methodType;

import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Routine;
import dev.arrayfuse.internal.hof.ir.ScalarOps;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A routine with a uniform signature. Each argument comes from its place in one of two arrays: a
/// primitive as the bits of an IR constant, and an object as it is. No primitive is boxed.
public final class ScalarMethod {
  private final MethodHandle handle;

  public ScalarMethod(Routine routine) {
    int arity = routine.parameters().size();
    MethodHandle method = routine.method();
    if (method.type().parameterCount() == arity) {
      method = MethodHandles.dropArguments(method, arity, Outcome.class);
    }
    MethodType own = method.type();
    for (int i = 0; i < arity; i++) {
      method = MethodHandles.filterArguments(method, i, argument(own.parameterType(i), i));
    }
    Class<?> result = own.returnType();
    if (isFloat(result)) {
      method =
          MethodHandles.filterReturnValue(
              method,
              codec(
                  "toBits",
                  result,
                  methodType(long.class, double.class),
                  methodType(long.class, result)));
    }
    Class<?> uniform = result.isPrimitive() ? long.class : Object.class;
    handle =
        MethodHandles.permuteArguments(
            MethodHandles.explicitCastArguments(method, method.type().changeReturnType(uniform)),
            methodType(uniform, long[].class, Object[].class, Outcome.class),
            IntStream.rangeClosed(0, arity)
                .map(i -> i == arity ? 2 : own.parameterType(i).isPrimitive() ? 0 : 1)
                .toArray());
  }

  /// For a routine that returns a primitive.
  public long bits(long[] bits, @Nullable Object[] objects, Outcome outcome) {
    try {
      return (long) handle.invokeExact(bits, objects, outcome);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  /// For a routine that returns an object.
  public @Nullable Object object(long[] bits, @Nullable Object[] objects, Outcome outcome) {
    try {
      return (Object) handle.invokeExact(bits, objects, outcome);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  private static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof RuntimeException unchecked
        ? unchecked
        : new UndeclaredThrowableException(thrown);
  }

  /// Reads one argument from its array.
  private static MethodHandle argument(Class<?> type, int index) {
    Class<?> array = type.isPrimitive() ? long[].class : Object[].class;
    MethodHandle element =
        MethodHandles.insertArguments(MethodHandles.arrayElementGetter(array), 1, index);
    return isFloat(type)
        ? MethodHandles.filterReturnValue(
            element,
            codec(
                "toDouble",
                type,
                methodType(double.class, long.class),
                methodType(type, long.class)))
        : MethodHandles.explicitCastArguments(element, methodType(type, array));
  }

  private static boolean isFloat(Class<?> type) {
    return type == float.class || type == double.class;
  }

  /// A `FLOAT` passes through a double, which holds it exactly.
  private static MethodHandle codec(
      String name, Class<?> type, MethodType declared, MethodType wanted) {
    try {
      MethodHandle codec =
          MethodHandles.lookup()
              .findStatic(ScalarOps.class, name, declared.insertParameterTypes(0, Lane.class));
      return MethodHandles.explicitCastArguments(
          codec.bindTo(type == float.class ? Lane.F32 : Lane.F64), wanted);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("ScalarOps lacks " + name, e);
    }
  }
}
