package dev.arrayfuse.internal.runtime.place;

import dev.arrayfuse.internal.columnar.Column;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/// The dictionaries that one string column has brought lately. One becomes known once enough values
/// have pointed into it to pay for computing its entries, in however many batches.
final class RecentDictionaries implements AutoCloseable {
  /// Each core may be in another row group.
  private static final int MOST = Math.max(4, Runtime.getRuntime().availableProcessors());

  private final Deque<KnownDictionary> known = new ArrayDeque<>();

  /// These columns are never read: they may have been freed.
  private final IdentityHashMap<Column, Long> usesSoFar = new IdentityHashMap<>();

  /// Null if it is not worth knowing yet.
  @Nullable KnownDictionary find(Column entries, int values) {
    for (KnownDictionary dictionary : known) {
      if (dictionary.wasLastSeenAs(entries)) {
        return dictionary;
      }
    }
    if (usesSoFar.size() > 2 * MOST) {
      usesSoFar.clear();
    }
    long uses = usesSoFar.merge(entries, (long) values, Long::sum);
    // To compare an entry costs a small part of computing it.
    if (uses < entries.count() / 16) {
      return null;
    }
    for (KnownDictionary dictionary : known) {
      if (dictionary.is(entries)) {
        usesSoFar.remove(entries);
        return dictionary;
      }
    }
    if (uses < entries.count() / 2) {
      return null;
    }
    usesSoFar.remove(entries);
    known.addFirst(new KnownDictionary(entries));
    if (known.size() > MOST) {
      known.removeLast().lifetime().close();
    }
    return known.getFirst();
  }

  @Override
  public void close() {
    known.forEach(dictionary -> dictionary.lifetime().close());
  }
}
