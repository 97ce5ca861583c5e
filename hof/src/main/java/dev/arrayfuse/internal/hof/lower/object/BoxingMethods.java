package dev.arrayfuse.internal.hof.lower.object;

import static dev.arrayfuse.internal.expr.function.table.Implementation.method;

import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextList;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.function.collection.Sets;
import dev.arrayfuse.internal.expr.function.order.Sorter;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.hof.arrow.Boxed;
import dev.arrayfuse.internal.hof.hash.BoxedKeys;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Routine;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The methods through which lowered code makes objects and takes them apart.
public final class BoxingMethods {
  public static final Routine SIZE = boxing(method(BoxingMethods::size));
  public static final Routine ITEM = boxing(method(BoxingMethods::item));
  public static final Routine STRUCT = boxing(method(BoxingMethods::struct));
  public static final Routine TEXT = boxing(method(BoxingMethods::text));
  public static final Routine VIEW = boxing(method(BoxingMethods::view));
  public static final Routine COMPARE =
      new Routine("this comparison of strings", method(BoxingMethods::compare).handle());
  public static final Routine WORD =
      new Routine("this comparison of strings", method(BoxingMethods::word).handle());
  public static final Routine COUNT = boxing(method(BoxingMethods::count));
  public static final Routine PART = boxing(method(BoxingMethods::part));
  public static final Routine DECIMAL = boxing(method(BoxingMethods::decimal));
  public static final Routine LOW_WORD = boxing(method(BoxingMethods::lowWord));
  public static final Routine HIGH_WORD = boxing(method(BoxingMethods::highWord));
  public static final Routine FIND = boxing(method(BoxingMethods::find));
  public static final Routine INDEXES = boxing(method(BoxingMethods::indexes));
  public static final Routine INDEX_OF = boxing(method(BoxingMethods::indexOf));
  public static final Routine DISTINCT = boxing(method(BoxingMethods::distinct));
  public static final Routine SORT_STEPS = boxing(method(BoxingMethods::sortSteps));
  public static final Routine SORTER = boxing(method(BoxingMethods::sorter));
  public static final Routine IS_SORTED = boxing(method(BoxingMethods::isSorted));
  public static final Routine LEFT = boxing(method(BoxingMethods::left));
  public static final Routine RIGHT = boxing(method(BoxingMethods::right));
  public static final Routine ANSWER = boxing(method(BoxingMethods::answer));
  public static final Routine SORTED = boxing(method(BoxingMethods::sorted));

  private BoxingMethods() {}

  private static Routine boxing(Implementation method) {
    return Routine.boxing(method.handle());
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

  static Object text(TextView text) {
    return text.toText();
  }

  static TextView view(Text text) {
    return text;
  }

  static int compare(TextView left, TextView right) {
    return TextView.compare(left, right);
  }

  static long word(TextView text, int offset) {
    return text.wordAt(offset);
  }

  static int count(TextList texts) {
    return texts.size();
  }

  static @Nullable TextView part(TextList texts, int index) {
    return index >= 0 && index < texts.size() ? texts.get(index) : null;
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
