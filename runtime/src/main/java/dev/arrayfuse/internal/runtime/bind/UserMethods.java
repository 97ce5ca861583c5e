package dev.arrayfuse.internal.runtime.bind;

import static java.lang.invoke.MethodType.methodType;

import dev.arrayfuse.UserFunction;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.user.Journal;
import dev.arrayfuse.internal.expr.function.user.UserMethod;
import dev.arrayfuse.internal.expr.parse.Ddl;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Checks a user's method against its signature, and adapts it to the shape of a scalar method.
/// Where it takes and returns primitives, nothing is boxed on the way.
public final class UserMethods {
  private final UserFunction function;

  private UserMethods(UserFunction function) {
    this.function = function;
  }

  public static UserMethod adapt(UserFunction function) {
    return new UserMethods(function).adapt();
  }

  private UserMethod adapt() {
    if (Functions.find(function.name()) != null) {
      throw invalid("a built-in function has that name");
    }
    List<DataType> parameters = function.parameterTypes().stream().map(this::type).toList();
    DataType result = type(function.resultType());
    MethodHandle method = function.method().asFixedArity();
    if (method.type().parameterCount() != parameters.size()) {
      throw invalid(
          "its signature has %s parameters and its method %s"
              .formatted(parameters.size(), method.type().parameterCount()));
    }
    for (int i = 0; i < parameters.size(); i++) {
      method = taking(method, i, parameters.get(i));
    }
    method = returning(method, result);
    MethodHandle report = own("report", Object.class, Throwable.class, Outcome.class);
    report =
        MethodHandles.dropArguments(
            report, 1, method.type().parameterList().subList(0, parameters.size()));
    method =
        MethodHandles.catchException(
            method, Throwable.class, orZero(report, method.type().returnType()));
    return new UserMethod(
        function.name(),
        parameters,
        result,
        function.calledOnNull() ? NullRule.ACCEPT : NullRule.PROPAGATE,
        function.deterministic(),
        method);
  }

  private DataType type(String ddl) {
    DataType type = Ddl.type(ddl);
    if (!Types.isComputable(type) || type == Simple.VOID) {
      throw invalid("it cannot take or return " + type.sql());
    }
    return type;
  }

  private MethodHandle taking(MethodHandle method, int index, DataType type) {
    Class<?> declared = method.type().parameterType(index);
    Class<?> given = JavaArguments.classOf(type);
    if (!boxOf(declared).isAssignableFrom(given)) {
      throw invalid(
          "parameter %s is %s, which the method must take as %s and not as %s"
              .formatted(index + 1, type.sql(), given.getSimpleName(), declared.getSimpleName()));
    }
    if (declared.isPrimitive()) {
      if (function.calledOnNull()) {
        throw invalid(
            "it is called on null, so parameter %s must be %s and not %s"
                .formatted(index + 1, given.getSimpleName(), declared));
      }
      return method;
    }
    MethodHandle copy = own("argument", Object.class, DataType.class, Object.class).bindTo(type);
    return MethodHandles.filterArguments(
        method, index, copy.asType(methodType(declared, Object.class)));
  }

  /// Also adds the outcome.
  private MethodHandle returning(MethodHandle method, DataType type) {
    Class<?> declared = method.type().returnType();
    Class<?> carrier = UserMethod.carrier(type);
    int count = method.type().parameterCount();
    if (declared == void.class
        || (declared.isPrimitive() && boxOf(declared) != JavaArguments.classOf(type))) {
      throw invalid(
          "its result is %s, which the method must return as %s and not as %s"
              .formatted(type.sql(), JavaArguments.classOf(type).getSimpleName(), declared));
    }
    if (declared.isPrimitive()) {
      return MethodHandles.dropArguments(method, count, Outcome.class);
    }
    MethodHandle copy =
        own("result", Object.class, JavaValues.class, Object.class, Outcome.class)
            .bindTo(new JavaValues("The result of `" + function.name() + "`", type));
    return orZero(
        MethodHandles.collectArguments(
            copy, 0, method.asType(method.type().changeReturnType(Object.class))),
        carrier);
  }

  @Nullable Object argument(DataType type, @Nullable Object value) {
    return JavaArguments.of(type, value);
  }

  public @Nullable Object result(JavaValues values, @Nullable Object value, Outcome outcome) {
    if (value == null) {
      outcome.setNull();
      return null;
    }
    try {
      return values.convert(value);
    } catch (SqlException misfit) {
      outcome.fail(UserMethod.FAILED, "%s", String.valueOf(misfit.getMessage()));
      return null;
    }
  }

  /// A lack of memory is no failure of one row, and nor is an interrupt.
  @Nullable Object report(Throwable thrown, Outcome outcome) {
    if (thrown instanceof OutOfMemoryError exhausted) {
      throw exhausted;
    }
    if (thrown instanceof InterruptedException
        || thrown.getCause() instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
    Interrupts.check();
    Journal.threw(thrown);
    outcome.fail(UserMethod.FAILED, "The function `%s` threw %s", function.name(), thrown);
    return null;
  }

  /// This cast turns a null into the zero of a primitive.
  private static MethodHandle orZero(MethodHandle method, Class<?> result) {
    return MethodHandles.explicitCastArguments(method, method.type().changeReturnType(result));
  }

  private static Class<?> boxOf(Class<?> type) {
    return methodType(type).wrap().returnType();
  }

  private MethodHandle own(String name, Class<?> result, Class<?>... parameters) {
    try {
      return MethodHandles.lookup().bind(this, name, methodType(result, parameters));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }

  private SqlException invalid(String cause) {
    return new SqlException(
        "INVALID_USER_FUNCTION",
        "The function `%s` cannot be used: %s.".formatted(function.name(), cause));
  }
}
