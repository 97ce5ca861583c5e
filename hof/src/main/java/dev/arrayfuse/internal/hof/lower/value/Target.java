package dev.arrayfuse.internal.hof.lower.value;

import java.util.Set;

/// What a plan is made for.
///
/// @param isDevice whether to keep to what a device has, where that is only slower
/// @param encoded the strings that the batches have as indexes into a dictionary
public record Target(boolean isDevice, Set<Leaf> encoded) {
  public static final Target HOST = new Target(false, Set.of());
  public static final Target DEVICE = new Target(true, Set.of());
}
