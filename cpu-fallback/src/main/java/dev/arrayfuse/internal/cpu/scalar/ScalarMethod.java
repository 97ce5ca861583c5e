package dev.arrayfuse.internal.cpu.scalar;

import static java.lang.invoke.MethodType.methodType;

import dev.arrayfuse.internal.expr.function.Outcome;
import dev.arrayfuse.internal.expr.function.Overload;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.ScalarOps;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Collections;

/// A function's scalar method, on booleans and numbers that are encoded as IR constants are.
/// Nothing is boxed.
public final class ScalarMethod {
  private final MethodHandle handle;

  public ScalarMethod(Overload overload) {
    MethodHandle method = overload.method();
    int arity = overload.parameters().size();
    // A FLOAT passes through a double, which holds it exactly.
    for (int i = 0; i < arity; i++) {
      Class<?> type = method.type().parameterType(i);
      if (type == float.class || type == double.class) {
        method =
            MethodHandles.filterArguments(
                method,
                i,
                codec(
                    "toDouble",
                    type,
                    methodType(double.class, long.class),
                    methodType(type, long.class)));
      }
    }
    Class<?> result = method.type().returnType();
    if (result == float.class || result == double.class) {
      method =
          MethodHandles.filterReturnValue(
              method,
              codec(
                  "toBits",
                  result,
                  methodType(long.class, double.class),
                  methodType(long.class, result)));
    }
    MethodType onBits =
        methodType(long.class, Collections.nCopies(arity, long.class))
            .appendParameterTypes(Outcome.class);
    handle = MethodHandles.explicitCastArguments(method, onBits).asSpreader(0, long[].class, arity);
  }

  public long call(long[] arguments, Outcome outcome) {
    try {
      return (long) handle.invokeExact(arguments, outcome);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new UndeclaredThrowableException(e);
    }
  }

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
