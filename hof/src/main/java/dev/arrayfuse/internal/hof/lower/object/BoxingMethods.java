package dev.arrayfuse.internal.hof.lower.object;

import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.collection.Sets;
import dev.arrayfuse.internal.expr.function.order.Sorter;
import dev.arrayfuse.internal.hof.arrow.Boxed;
import dev.arrayfuse.internal.hof.hash.BoxedKeys;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Routine;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// The methods through which lowered code makes objects and takes them apart.
public final class BoxingMethods {
  private static final Map<String, Routine> ROUTINES = new ConcurrentHashMap<>();

  private BoxingMethods() {}

  /// The method of this class that has that name.
  public static Routine routine(String name) {
    return ROUTINES.computeIfAbsent(
        name,
        _ -> {
          Method method =
              Arrays.stream(BoxingMethods.class.getDeclaredMethods())
                  .filter(each -> each.getName().equals(name))
                  .findFirst()
                  .orElseThrow();
          try {
            return new Routine(Routine.BOXING, MethodHandles.lookup().unreflect(method));
          } catch (IllegalAccessException e) {
            throw new LinkageError(name, e);
          }
        });
  }

  public static int size(List<?> list) {
    return list.size();
  }

  static @Nullable Object item(List<?> list, int index) {
    return index >= 0 && index < list.size() ? list.get(index) : null;
  }

  static List<@Nullable Object> struct(@Nullable Object[] fields) {
    return Arrays.asList(fields);
  }

  public static int compare(Comparable<Object> left, Object right) {
    return left.compareTo(right);
  }

  static Text text(long address, int length) {
    return Text.wrap(Bytes.read(address, length));
  }

  static int octets(Text text) {
    return text.bytes().length;
  }

  static BigDecimal decimal(long high, long low, int scale) {
    return Boxed.decimal(high, low, scale);
  }

  static long lowWord(BigDecimal decimal) {
    return decimal.unscaledValue().longValue();
  }

  static long highWord(BigDecimal decimal) {
    return decimal.unscaledValue().shiftRight(Long.SIZE).longValue();
  }

  static int find(long table, Object key) {
    return BoxedKeys.find(table, key);
  }

  static Map<?, Integer> indexes(List<?> keys) {
    return Sets.indexes(keys);
  }

  static int indexOf(Map<?, Integer> indexes, Object key) {
    return Sets.indexOf(indexes, key, Reduction.NONE);
  }

  static List<?> distinct(List<?> array) {
    return Sets.distinct(array);
  }

  static int sortSteps(int length) {
    return Sorter.mostComparisons(length);
  }

  /// A sort's state is at first the list, which rows may share, and then each row's own sorter.
  static Sorter sorter(Object state) {
    return state instanceof Sorter sorter ? sorter : new Sorter((List<?>) state);
  }

  static boolean isSorted(Sorter sorter) {
    return sorter.isDone();
  }

  static @Nullable Object left(Sorter sorter) {
    return sorter.left();
  }

  static @Nullable Object right(Sorter sorter) {
    return sorter.right();
  }

  static Sorter answer(Sorter sorter, int order) {
    sorter.answer(order);
    return sorter;
  }

  static List<?> sorted(Object state, Outcome outcome) {
    return sorter(state).result(outcome);
  }
}
