package dev.arrayfuse.internal.hof.lower.object;

import static java.lang.invoke.MethodType.methodType;
import static java.util.stream.Collectors.joining;

import dev.arrayfuse.internal.expr.Overload;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Routine;
import dev.arrayfuse.internal.hof.ir.Value;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A call of a method that takes its `REF`s as one array. A JVM method has at most 255 parameters,
/// so more are packed in groups first.
public record Variadic(Routine routine, List<Value> arguments) {
  private static final int GROUP = 128;
  private static final MethodHandle IDENTITY = MethodHandles.identity(Object[].class);
  private static final MethodHandle JOIN = findJoin();

  public static Variadic of(Builder ir, Routine routine, List<Value> arguments, Value guard) {
    if (arguments.size() <= GROUP) {
      MethodHandle spread = routine.method().asCollector(0, Object[].class, arguments.size());
      return new Variadic(routine.with(spread), arguments);
    }
    List<Value> groups =
        IntStream.iterate(0, from -> from < arguments.size(), from -> from + GROUP)
            .mapToObj(from -> arguments.subList(from, Math.min(from + GROUP, arguments.size())))
            .map(group -> of(ir, Routine.boxing(IDENTITY), group, guard).invoke(ir, guard))
            .toList();
    MethodHandle joining = MethodHandles.filterArguments(routine.method(), 0, JOIN);
    return of(ir, routine.with(joining), groups, guard);
  }

  /// Whether a call has too many arguments to be made directly.
  public static boolean isLong(Overload overload) {
    return overload.parameters().size() > GROUP && overload.isVariadic();
  }

  Value invoke(Builder ir, Value guard) {
    return ir.invoke(routine, arguments, guard);
  }

  static @Nullable Object[] join(Object[] groups) {
    return Arrays.stream(groups).flatMap(group -> Arrays.stream((Object[]) group)).toArray();
  }

  private static MethodHandle findJoin() {
    try {
      return MethodHandles.lookup()
          .findStatic(Variadic.class, "join", methodType(Object[].class, Object[].class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("join", e);
    }
  }
}
