package dev.arrayfuse.internal.expr;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One function at exact argument types, in one mode.
///
/// @param method takes the arguments, then an [Outcome]. Booleans and numbers are unboxed, unless
///   the null rule is `ACCEPT`. A function of any number of arguments takes them as one `Object[]`.
///   In `TRY` mode it is the `ANSI` method, and the caller turns a failure into null. Where it
///   takes or returns a [TextView], a `TextView[]` or a [TextList], fused code makes no object.
/// @param intrinsic names the lowering to kernel operations, if the function has one
public record Overload(
    String name,
    List<DataType> parameters,
    DataType result,
    Mode mode,
    NullRule nullRule,
    MethodHandle method,
    @Nullable Intrinsic intrinsic) {
  public Overload {
    parameters = List.copyOf(parameters);
  }

  /// Whether its method takes all the arguments as one array.
  public boolean isVariadic() {
    return method.type().parameterType(0).isArray();
  }

  /// Calls its method on boxed values, and boxes the result.
  public @Nullable Object call(@Nullable Object[] values, Outcome outcome) {
    MethodType type = method.type();
    @Nullable Object[] arguments = new Object[type.parameterCount()];
    if (isVariadic()) {
      arguments[0] =
          Arrays.copyOf(values, values.length, type.parameterType(0).asSubclass(Object[].class));
    } else {
      for (int i = 0; i < values.length; i++) {
        boolean isViewed = type.parameterType(i) == TextList.class;
        arguments[i] =
            isViewed && values[i] instanceof List<?> list ? TextList.of(list) : values[i];
      }
    }
    arguments[arguments.length - 1] = outcome;
    try {
      Object result = method.invokeWithArguments(arguments);
      return result instanceof TextList texts ? texts.toList() : result;
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException("A scalar method threw a checked exception", e);
    }
  }
}
