package dev.arrayfuse.internal.io.json;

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
      placeNewKeys();
      if (lead == 0) {
        leader = List.copyOf(current);
      }
      lead += lead == 0 ? 1 : -1;
    }
    current.clear();
  }

  /// A new key goes before the next key of its object that is known, or else last.
  private void placeNewKeys() {
    List<String> fresh = new ArrayList<>();
    for (String key : current) {
      if (known.add(key)) {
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
