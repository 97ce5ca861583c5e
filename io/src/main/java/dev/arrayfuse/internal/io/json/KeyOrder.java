package dev.arrayfuse.internal.io.json;

import dev.arrayfuse.internal.io.column.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/// The order of the keys of the objects in one place of the rows. It is the order that most of them
/// have, so that an odd first row does not decide it.
final class KeyOrder {
  private final List<String> all = new ArrayList<>();
  private final Set<String> known = new HashSet<>();
  private final List<String> current = new ArrayList<>();

  /// The keys without regard to case, and those of them that one object has in two spellings.
  private final Set<String> folded = new HashSet<>();

  private final Set<String> spelledTwice = new HashSet<>();

  /// Boyer and Moore's majority vote among the objects' lists of keys.
  private List<String> leader = List.of();

  private long lead;

  void add(String key) {
    current.add(key);
  }

  void endObject() {
    if (current.equals(leader)) {
      lead++;
    } else {
      placeNewKeys(current);
      noteSpellings();
      if (lead == 0) {
        leader = List.copyOf(current);
      }
      lead += lead == 0 ? 1 : -1;
    }
    current.clear();
  }

  /// Adds the keys of other objects, which have no say in the order of those that are known.
  void addAll(KeyOrder other) {
    placeNewKeys(other.keys());
    spelledTwice.addAll(other.spelledTwice);
  }

  private void noteSpellings() {
    if (folded.size() < known.size()) {
      Set<String> seen = new HashSet<>();
      for (String key : new HashSet<>(current)) {
        if (!seen.add(Names.fold(key))) {
          spelledTwice.add(Names.fold(key));
        }
      }
    }
  }

  /// Whether some object has two keys that differ from this one at most in case.
  boolean meetsOtherSpelling(String key) {
    return spelledTwice.contains(Names.fold(key));
  }

  /// A new key goes before the next key of its object that is known, or else last.
  private void placeNewKeys(List<String> keys) {
    List<String> fresh = new ArrayList<>();
    for (String key : keys) {
      if (known.add(key)) {
        folded.add(Names.fold(key));
        fresh.add(key);
      } else if (!fresh.isEmpty() && !fresh.contains(key)) {
        all.addAll(all.indexOf(key), fresh);
        fresh.clear();
      }
    }
    all.addAll(fresh);
  }

  List<String> keys() {
    Set<String> led = new HashSet<>(leader);
    Iterator<String> inOrder = leader.stream().distinct().iterator();
    List<String> keys = new ArrayList<>(all);
    keys.replaceAll(key -> led.contains(key) ? inOrder.next() : key);
    return keys;
  }
}
