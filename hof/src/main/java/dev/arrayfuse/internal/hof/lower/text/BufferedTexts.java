package dev.arrayfuse.internal.hof.lower.text;

import static java.lang.invoke.MethodType.methodType;

import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Overload;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.text.TextBuffer;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Routine;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.object.Spans;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Tests on strings of the input that have no kernel form. Each is one call, which copies the bytes
/// to a [TextBuffer], applies there any functions such as `lower` that lead up to the test, and so
/// makes no object.
public final class BufferedTexts {
  /// A longer chain of functions continues with objects.
  private static final int LONGEST_CHAIN = 8;

  /// How a string gets into a buffer.
  ///
  /// @param load takes the buffer and the arguments, and returns the buffer
  private record Recipe(MethodHandle load, List<Value> arguments, int chain) {}

  private final Builder ir;
  private final Map<Value, Recipe> derived = new HashMap<>();
  private final Map<List<Object>, Routine> routines = new HashMap<>();

  BufferedTexts(Builder ir) {
    this.ir = ir;
  }

  /// The function, by the buffer's method of that name. Null if it has none for those arguments, or
  /// if the first is an object anyway.
  public @Nullable Scalar call(String name, Overload overload, List<Lowered> arguments) {
    List<Scalar> operands = arguments.stream().map(Scalar.class::cast).toList();
    Recipe source = recipe(operands.getFirst().value());
    MethodHandle method = source == null ? null : method(name, operands.size());
    if (source == null || method == null || overload.result() == Simple.BINARY) {
      return null;
    }
    if (overload.result() != Simple.STRING) {
      return test(overload.name(), name, operands);
    }
    List<Value> values = operands.stream().map(Scalar::value).toList();
    Value object =
        ir.invoke(new Routine(overload.name(), overload.method()), values, allValid(operands));
    if (source.chain() < LONGEST_CHAIN) {
      List<Value> all =
          Stream.concat(source.arguments().stream(), values.stream().skip(1)).toList();
      derived.put(
          object,
          new Recipe(
              MethodHandles.collectArguments(method, 0, source.load()), all, source.chain() + 1));
    }
    return Scalar.of(ir, object);
  }

  /// An `I32` with the sign of their order, or null if both are objects anyway.
  public @Nullable Value compare(Scalar left, Scalar right) {
    return recipe(left.value()) == null && recipe(right.value()) == null
        ? null
        : test("this comparison of strings", "compare", List.of(left, right)).value();
  }

  private Scalar test(String label, String name, List<Scalar> operands) {
    MethodHandle method = Objects.requireNonNull(method(name, operands.size()));
    List<MethodHandle> loads = new ArrayList<>();
    List<Value> values = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      Value operand = operands.get(i).value();
      Recipe recipe = recipe(operand);
      boolean isBuffered = method.type().parameterType(i) == TextBuffer.class;
      if (isBuffered) {
        loads.add(recipe == null ? Loads.VIEW : recipe.load());
      }
      values.addAll(isBuffered && recipe != null ? recipe.arguments() : List.of(operand));
    }
    Routine routine =
        routines.computeIfAbsent(
            List.of(label, name, loads), _ -> new Routine(label, loading(method, loads)));
    Value result = ir.invoke(routine, values, allValid(operands));
    return new Scalar(
        result,
        ir.bool(true),
        method.type().lastParameterType() == Outcome.class
            ? ir.reported(result, true)
            : ir.bool(false));
  }

  /// Replaces the method's first parameters, which are buffers, by the arguments of their loads.
  private static MethodHandle loading(MethodHandle method, List<MethodHandle> loads) {
    MethodHandle whole = method;
    for (int i = loads.size() - 1; i >= 0; i--) {
      MethodHandle load =
          MethodHandles.collectArguments(
              loads.get(i), 0, MethodHandles.insertArguments(Loads.BUFFER, 0, i));
      whole = MethodHandles.collectArguments(whole, i, load);
    }
    return whole;
  }

  private @Nullable Recipe recipe(Value text) {
    List<Value> span = Spans.of(text);
    return span != null ? new Recipe(Loads.COPY, span, 0) : derived.get(text);
  }

  private Value allValid(List<Scalar> operands) {
    return operands.stream().map(Scalar::valid).reduce(ir.bool(true), ir::and);
  }

  /// The buffer's method that takes that many operands, itself included.
  private static @Nullable MethodHandle method(String name, int operands) {
    for (Method method : TextBuffer.class.getMethods()) {
      long count =
          Arrays.stream(method.getParameterTypes()).filter(type -> type != Outcome.class).count();
      if (method.getName().equals(name) && count == operands - 1) {
        try {
          return MethodHandles.lookup().unreflect(method);
        } catch (IllegalAccessException e) {
          throw new LinkageError(name, e);
        }
      }
    }
    return null;
  }

  static TextBuffer copy(TextBuffer buffer, long address, int length) {
    Bytes.read(address, buffer.prepare(length), length);
    return buffer;
  }

  /// Linked on first use, which most projections never make.
  private static final class Loads {
    static final MethodHandle BUFFER;
    static final MethodHandle VIEW;
    static final MethodHandle COPY;

    static {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      MethodType copy = methodType(TextBuffer.class, TextBuffer.class, long.class, int.class);
      try {
        BUFFER = lookup.findStatic(TextBuffer.class, "of", methodType(TextBuffer.class, int.class));
        VIEW =
            lookup.findVirtual(TextBuffer.class, "view", methodType(TextBuffer.class, Text.class));
        COPY = lookup.findStatic(BufferedTexts.class, "copy", copy);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("TextBuffer", e);
      }
    }

    private Loads() {}
  }
}
