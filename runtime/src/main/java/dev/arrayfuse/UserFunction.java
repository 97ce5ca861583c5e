package dev.arrayfuse;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/// A Java method that expressions can call, inside a lambda or outside. It is immutable.
///
/// ```java
/// UserFunction gcd =
///     UserFunction.of("gcd", List.of("INT", "INT"), "INT", IntBinaryOperator.class, Maths::gcd);
/// Options options = Options.defaults().withFunction(gcd);
/// Projector.compile(schema, List.of("transform(a, x -> gcd(x, k))"), options);
/// ```
///
/// The method runs on the CPU, on several threads at once, and only for the values on which Spark
/// would evaluate the call. What it throws becomes the cause of an [ArrayFuseException] with the
/// condition `FAILED_EXECUTE_UDF`. A method that does not fit its signature is refused when a
/// projection is compiled, with `INVALID_USER_FUNCTION`.
public final class UserFunction {
  private final String name;
  private final List<String> parameterTypes;
  private final String resultType;
  private final MethodHandle method;
  private final boolean calledOnNull;
  private final boolean deterministic;

  private UserFunction(
      String name,
      List<String> parameterTypes,
      String resultType,
      MethodHandle method,
      boolean calledOnNull,
      boolean deterministic) {
    this.name = name.toLowerCase(Locale.ROOT);
    this.parameterTypes = List.copyOf(parameterTypes);
    this.resultType = Objects.requireNonNull(resultType, "resultType");
    this.method = Objects.requireNonNull(method, "method");
    this.calledOnNull = calledOnNull;
    this.deterministic = deterministic;
  }

  /// A deterministic function that is null, without being called, where an argument is.
  ///
  /// @param parameterTypes in Spark's DDL, as is `resultType`
  /// @param method takes a primitive or its box for a boolean or a number, and for the other types
  ///   a `String`, `byte[]`, `BigDecimal`, `LocalDate`, `Instant`, `LocalDateTime`, `Duration` or
  ///   `Period`; a `List` for an array or a struct; a `Map` for a map. It returns what
  ///   [Projector#bind] takes.
  public static UserFunction of(
      String name, List<String> parameterTypes, String resultType, MethodHandle method) {
    return new UserFunction(name, parameterTypes, resultType, method, false, true);
  }

  /// The same, for a lambda or a method reference.
  ///
  /// @param type an interface with one abstract method, such as `LongUnaryOperator`
  public static <T> UserFunction of(
      String name,
      List<String> parameterTypes,
      String resultType,
      Class<? super T> type,
      T implementation) {
    List<Method> methods =
        Arrays.stream(type.getMethods())
            .filter(each -> Modifier.isAbstract(each.getModifiers()) && !isOfObject(each))
            .toList();
    if (!type.isInterface() || methods.size() != 1) {
      throw new IllegalArgumentException(
          type.getName() + " is not an interface with one abstract method");
    }
    try {
      Method method = methods.getFirst();
      method.trySetAccessible();
      MethodHandle handle = MethodHandles.publicLookup().unreflect(method);
      return of(
          name,
          parameterTypes,
          resultType,
          handle.bindTo(Objects.requireNonNull(implementation, "implementation")));
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException(
          type.getName() + " must be public, or the function be given as a MethodHandle", e);
    }
  }

  /// True calls the method for null arguments too. It must then take boxes and not primitives.
  public UserFunction withCalledOnNull(boolean called) {
    return new UserFunction(name, parameterTypes, resultType, method, called, deterministic);
  }

  /// False says that equal arguments may give different answers. Each call in the text then runs
  /// once for each row or element that reaches it, in no particular order. A deterministic function
  /// may run fewer times, or more.
  public UserFunction withDeterministic(boolean isDeterministic) {
    return new UserFunction(
        name, parameterTypes, resultType, method, calledOnNull, isDeterministic);
  }

  /// In lower case. As for any function, case does not matter in an expression.
  public String name() {
    return name;
  }

  public List<String> parameterTypes() {
    return parameterTypes;
  }

  public String resultType() {
    return resultType;
  }

  public MethodHandle method() {
    return method;
  }

  public boolean calledOnNull() {
    return calledOnNull;
  }

  public boolean deterministic() {
    return deterministic;
  }

  /// An interface may declare `equals` again, as `Comparator` does.
  private static boolean isOfObject(Method method) {
    return Arrays.stream(Object.class.getMethods())
        .anyMatch(
            own ->
                own.getName().equals(method.getName())
                    && Arrays.equals(own.getParameterTypes(), method.getParameterTypes()));
  }
}
