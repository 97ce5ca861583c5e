package dev.arrayfuse.internal.expr.function.user;

import static java.lang.invoke.MethodType.methodType;

import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.function.table.Occasion;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What users' non-deterministic functions have given for some rows. Such a function runs only on
/// an [Occasion] that the journal has not seen, however often a later loop, another back end or the
/// replay of a failed row asks for its value.
///
/// Threads may share it, as long as one at a time works on a row.
public final class Journal {
  private static final ScopedValue<Cursor> CURRENT = ScopedValue.newInstance();

  private final long firstRow;
  private final long rows;
  private volatile @Nullable Page[] byCall = {};
  private volatile @Nullable Throwable firstThrown;

  public Journal(long firstRow, long rows) {
    this.firstRow = firstRow;
    this.rows = rows;
  }

  /// Runs `work`, whose calls of users' functions on this thread go to this journal.
  public <T> T recording(Supplier<T> work) {
    // `call` has another signature in JDK 21.
    List<T> result = new ArrayList<>(1);
    ScopedValue.where(CURRENT, new Cursor()).run(() -> result.add(work.get()));
    return result.getFirst();
  }

  /// Notes what a function threw, in case it does not throw again in replay.
  public static void threw(Throwable thrown) {
    Journal journal = CURRENT.get().journal();
    if (journal.firstThrown == null) {
      journal.firstThrown = thrown;
    }
  }

  public @Nullable Throwable firstThrown() {
    return firstThrown;
  }

  /// A scalar method that takes the occasion's call, row and positions before the arguments of
  /// `method`, and calls that only the first time. It boxes nothing.
  static MethodHandle once(MethodHandle method, Occasion occasion) {
    MethodType own = method.type();
    Class<?> result = own.returnType();
    Class<?> cell =
        !result.isPrimitive()
            ? Object.class
            : result == float.class || result == double.class ? double.class : long.class;
    List<Class<?>> arguments = own.parameterList().subList(0, own.parameterCount() - 1);
    int[] cursorLast = new int[arguments.size() + 2];
    Arrays.setAll(cursorLast, i -> i % (cursorLast.length - 1));

    // (cursor, arguments) -> { if (cursor.isNew()) cursor.put(method(arguments, cursor)); }
    MethodHandle call =
        MethodHandles.explicitCastArguments(
            method, methodType(cell, arguments).appendParameterTypes(Cursor.class));
    MethodType step = methodType(void.class, Cursor.class).appendParameterTypes(arguments);
    MethodHandle put =
        MethodHandles.permuteArguments(
            MethodHandles.collectArguments(ofCursor("put", void.class, cell), 1, call),
            step,
            cursorLast);
    MethodHandle fill =
        MethodHandles.guardWithTest(
            ofCursor("isNew", boolean.class), put, MethodHandles.empty(step));

    // (cursor, arguments, outcome) -> { fill(cursor, arguments); return cursor.get(outcome); }
    String getter = cell == Object.class ? "object" : cell == double.class ? "real" : "whole";
    MethodHandle get =
        MethodHandles.dropArguments(ofCursor(getter, cell, Outcome.class), 1, arguments);
    MethodHandle whole = MethodHandles.foldArguments(get, fill);
    for (int i = 0; i < occasion.positions().size(); i++) {
      whole = MethodHandles.collectArguments(whole, 0, ofCursor("into", Cursor.class, int.class));
    }
    whole =
        MethodHandles.collectArguments(
            whole, 0, ofCursor("at", Cursor.class, int.class, long.class));
    whole =
        MethodHandles.collectArguments(
            whole,
            0,
            find(ScopedValue.class, "get", methodType(Object.class))
                .bindTo(CURRENT)
                .asType(methodType(Cursor.class)));
    return MethodHandles.explicitCastArguments(whole, whole.type().changeReturnType(result));
  }

  private static MethodHandle ofCursor(String name, Class<?> result, Class<?>... parameters) {
    return find(Cursor.class, name, methodType(result, parameters));
  }

  private static MethodHandle find(Class<?> owner, String name, MethodType type) {
    try {
      return MethodHandles.lookup().findVirtual(owner, name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }

  private Page ofRows(int call) {
    @Nullable Page[] pages = byCall;
    Page page = call < pages.length ? pages[call] : null;
    return page != null ? page : addCall(call);
  }

  private synchronized Page addCall(int call) {
    @Nullable Page[] pages = Arrays.copyOf(byCall, Math.max(byCall.length, call + 1));
    Page page = pages[call];
    if (page == null) {
      page = new Page(Math.toIntExact(rows));
      pages[call] = page;
      byCall = pages;
    }
    return page;
  }

  /// One cell for each row, or for each element of one list. That of the rows never grows.
  private static final class Page {
    long[] bits;

    /// Null until the cell is filled. Then a [State], a [Failure], a boxed value or an inner page.
    @Nullable Object[] objects;

    Page(int capacity) {
      bits = new long[capacity];
      objects = new Object[capacity];
    }

    void reach(int index) {
      if (index >= bits.length) {
        int capacity = Math.max(index + 1, 2 * bits.length);
        bits = Arrays.copyOf(bits, capacity);
        objects = Arrays.copyOf(objects, capacity);
      }
    }
  }

  private enum State {
    BITS,
    NULL
  }

  private record Failure(String condition, String message, List<Object> values) {}

  /// One thread's place in the journal, and the outcome of the call that fills that cell.
  final class Cursor implements Outcome {
    private static final int FIRST_CAPACITY = 8;
    private static final Page NOWHERE = new Page(0);

    private Page page = NOWHERE;
    private int index;

    Journal journal() {
      return Journal.this;
    }

    Cursor at(int call, long row) {
      page = ofRows(call);
      index = (int) (row - firstRow);
      return this;
    }

    Cursor into(int position) {
      Page inner = page.objects[index] instanceof Page known ? known : new Page(FIRST_CAPACITY);
      page.objects[index] = inner;
      inner.reach(position);
      page = inner;
      index = position;
      return this;
    }

    boolean isNew() {
      return page.objects[index] == null;
    }

    void put(long value) {
      page.bits[index] = value;
      put(State.BITS);
    }

    void put(double value) {
      put(Double.doubleToRawLongBits(value));
    }

    void put(@Nullable Object value) {
      if (isNew()) {
        page.objects[index] = value == null ? State.NULL : value;
      }
    }

    long whole(Outcome outcome) {
      object(outcome);
      return page.bits[index];
    }

    double real(Outcome outcome) {
      return Double.longBitsToDouble(whole(outcome));
    }

    @Nullable Object object(Outcome outcome) {
      Object cell = page.objects[index];
      if (cell instanceof Failure(String condition, String message, List<Object> values)) {
        outcome.fail(condition, message, values.toArray());
        return null;
      }
      if (cell == State.NULL) {
        outcome.setNull();
        return null;
      }
      return cell;
    }

    @Override
    public void setNull() {
      put(State.NULL);
    }

    @Override
    public void fail(String condition, String message, Object... values) {
      put(new Failure(condition, message, List.of(values)));
    }
  }
}
