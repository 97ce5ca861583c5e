package dev.arrayfuse.internal.parity.random;

import java.util.List;
import java.util.Random;

/// Random choices. The algorithm of `Random` is specified, so a seed means the same on every JDK.
final class Dice {
  private final Random random;

  Dice(long seed, long stream) {
    // Nearby seeds give `Random` nearby first draws, so they are scattered first.
    long mixed = (seed * 0x9E37_79B9_7F4A_7C15L + stream) * 0xBF58_476D_1CE4_E5B9L;
    random = new Random(mixed ^ (mixed >>> 31));
  }

  boolean percent(int chance) {
    return random.nextInt(100) < chance;
  }

  /// Both bounds are included.
  int between(int least, int greatest) {
    return least + random.nextInt(greatest - least + 1);
  }

  long bits() {
    return random.nextLong();
  }

  <T> T among(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /// The later choices are the likelier ones.
  <T> T amongLast(List<T> choices) {
    int size = choices.size();
    return choices.get(Math.max(random.nextInt(size), random.nextInt(size)));
  }

  String word(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  int number(int... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
