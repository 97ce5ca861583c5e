package dev.arrayfuse.internal.hof.ir;

import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.TextView;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.List;

/// A Java method that the CPU calls a column at a time.
///
/// @param name how `explain` speaks of it
/// @param method takes and returns primitives for booleans and numbers, views for strings and lists
///   of them, and objects for `REF`s. It may take all its strings as one `TextView[]`, and an
///   [Outcome] last. A null that it returns counts as reported.
/// @param isBoxing whether it only makes objects or takes them apart
public record Routine(String name, MethodHandle method, boolean isBoxing) {
  /// One that computes a function.
  public Routine(String name, MethodHandle method) {
    this(name, method, false);
  }

  public static Routine boxing(MethodHandle method) {
    return new Routine("a value that is held as an object", method, true);
  }

  public Routine with(MethodHandle adapted) {
    return new Routine(name, adapted, isBoxing);
  }

  /// Those that take arguments.
  public List<Class<?>> parameters() {
    MethodType type = method.type();
    int count = type.parameterCount() - (type.lastParameterType() == Outcome.class ? 1 : 0);
    return type.parameterList().subList(0, count);
  }

  public Lane result() {
    Class<?> type = method.type().returnType();
    return TextView.class.isAssignableFrom(type) ? Lane.TEXT : Lane.of(type);
  }

  boolean takes(List<Lane> arguments) {
    return parameters().equals(List.of(TextView[].class))
        ? arguments.stream().allMatch(Lane.TEXT::equals)
        : parameters().stream().map(Lane::of).toList().equals(arguments);
  }
}
