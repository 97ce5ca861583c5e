package dev.arrayfuse.internal.hof.hash;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.hof.ir.Arrangement;
import java.util.Arrays;

/// Sorts the indexes of one array after another by their keys, which are words or strings. The sort
/// is stable, and its arrays are reused. One thread uses it at a time.
///
/// Each key's leading bits are packed with its place into one `long`, which is quick to sort. The
/// runs that those bits leave tied are then sorted in the same way by the bits that follow.
public final class Ranker {
  /// A string's digit is this many of its bytes, and then how many it has left, up to one more.
  private static final int DIGIT_BYTES = 7;

  /// Up to this many keys are sorted by counting the lesser ones, which takes no branch.
  private static final int LONGEST_COUNTED = 32;

  private static final int MOST_KEPT = 1 << 16;

  private final Arrangement arrangement;
  private final boolean ofBytes;

  /// The keys in the order of their arrival: a word or an address, a length, and the index.
  private long[] keys = {};

  private int[] lengths = {};
  private int[] indexes = {};

  /// The keys' places of arrival in their order so far, and as they were before a pass.
  private int[] places = {};

  private int[] before = {};
  private long[] digits = {};
  private long[] packed = {};

  /// The start, end and byte offset of each run that is left to sort.
  private int[] runs = new int[48];

  private int pending;
  private int count;
  private int nulls;

  public Ranker(Arrangement arrangement, boolean ofBytes) {
    this.arrangement = arrangement;
    this.ofBytes = ofBytes;
  }

  /// Starts on an array of at most that many elements.
  public void begin(int most) {
    if (keys.length < most) {
      resize(most > MOST_KEPT ? most : 2 * most);
    }
    count = 0;
    nulls = 0;
  }

  /// Adds a word, or a string's address and length.
  public void add(int index, long key, int length) {
    keys[count] = key;
    lengths[count] = length;
    indexes[count++] = index;
  }

  public void addNull(int index) {
    indexes[indexes.length - ++nulls] = index;
  }

  /// Writes the order of what was added, as an [IndexList].
  public void finish(long order) {
    for (int i = 0; i < count; i++) {
      places[i] = i;
    }
    push(0, count, 0);
    while (pending > 0) {
      pending -= 3;
      sort(runs[pending], runs[pending + 1], runs[pending + 2]);
    }
    IndexList.setCount(order, count + nulls);
    boolean nullsFirst = arrangement == Arrangement.ASCENDING;
    for (int i = 0; i < count; i++) {
      IndexList.set(order, (nullsFirst ? nulls : 0) + i, indexes[places[i]]);
    }
    for (int i = 0; i < nulls; i++) {
      IndexList.set(order, (nullsFirst ? 0 : count) + i, indexes[indexes.length - 1 - i]);
    }
  }

  /// Lets go of the arrays that a very long row has grown.
  public void trim() {
    if (keys.length > 2 * MOST_KEPT) {
      resize(0);
    }
  }

  private void sort(int from, int to, int offset) {
    long flip = arrangement == Arrangement.DESCENDING ? -1 : 0;
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int i = from; i < to; i++) {
      long digit = (ofBytes ? digit(places[i], offset) : keys[places[i]]) ^ flip;
      digits[i] = digit;
      least = Math.min(least, digit);
      greatest = Math.max(greatest, digit);
    }
    if (least == greatest) {
      pushTied(from, to, offset);
      return;
    }
    int placeBits = Integer.SIZE - Integer.numberOfLeadingZeros(to - from - 1);
    int dropped = Math.max(0, placeBits + 1 - Long.numberOfLeadingZeros(greatest - least));
    for (int i = from; i < to; i++) {
      digits[i] = (digits[i] - least) >>> dropped << placeBits | (i - from);
      before[i] = places[i];
    }
    sortDigits(from, to);
    int mask = (int) ((1L << placeBits) - 1);
    for (int i = from; i < to; i++) {
      places[i] = before[from + ((int) packed[i] & mask)];
    }
    if (dropped == 0 && !ofBytes) {
      return;
    }
    for (int start = from, i = from + 1; i <= to; i++) {
      if (i == to || (packed[i] ^ packed[start]) >>> placeBits != 0) {
        push(start, i, offset);
        start = i;
      }
    }
  }

  /// Sorts distinct numbers that are not negative into [#packed].
  private void sortDigits(int from, int to) {
    if (to - from > LONGEST_COUNTED) {
      System.arraycopy(digits, from, packed, from, to - from);
      Arrays.sort(packed, from, to);
      return;
    }
    for (int i = from; i < to; i++) {
      long own = digits[i];
      long lesser = 0;
      for (int j = from; j < to; j++) {
        lesser += (digits[j] - own) >>> 63;
      }
      packed[from + (int) lesser] = own;
    }
  }

  /// Keys with one digit are equal, unless they are strings that go on.
  private void pushTied(int from, int to, int offset) {
    if (ofBytes && lengths[places[from]] - offset > DIGIT_BYTES) {
      push(from, to, offset + DIGIT_BYTES);
    }
  }

  private void push(int from, int to, int offset) {
    if (to - from < 2) {
      return;
    }
    if (pending == runs.length) {
      runs = Arrays.copyOf(runs, 2 * pending);
    }
    runs[pending++] = from;
    runs[pending++] = to;
    runs[pending++] = offset;
  }

  private long digit(int place, int offset) {
    long at = keys[place] + offset;
    int left = lengths[place] - offset;
    long bytes = 0;
    if (left > DIGIT_BYTES) {
      bytes = Native.getLong(at);
    } else if (left >= 4) {
      long last = Integer.toUnsignedLong(Native.getInt(at + left - 4));
      bytes = Integer.toUnsignedLong(Native.getInt(at)) | last << (8 * (left - 4));
    } else {
      for (int i = 0; i < left; i++) {
        bytes |= (Native.getByte(at + i) & 0xFFL) << (8 * i);
      }
    }
    long digit = (Long.reverseBytes(bytes) & ~0xFFL) | Math.min(left, DIGIT_BYTES + 1);
    return digit ^ Long.MIN_VALUE;
  }

  private void resize(int capacity) {
    keys = new long[capacity];
    lengths = new int[capacity];
    indexes = new int[capacity];
    places = new int[capacity];
    before = new int[capacity];
    digits = new long[capacity];
    packed = new long[capacity];
  }
}
