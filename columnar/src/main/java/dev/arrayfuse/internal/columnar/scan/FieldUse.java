package dev.arrayfuse.internal.columnar.scan;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The struct fields that are read within a value. A list's use is its elements', and a map's is
/// its values'.
///
/// @param members those that are used, by their exact names
public record FieldUse(boolean isWhole, Map<String, FieldUse> members) {
  public static final FieldUse WHOLE = new FieldUse(true, Map.of());

  /// Only whether it is null, and how long its lists are.
  public static final FieldUse OUTLINE = new FieldUse(false, Map.of());

  /// Null if it is not used.
  public @Nullable FieldUse member(String name) {
    return isWhole ? WHOLE : members.get(name);
  }

  /// This, as the use of a member of an outer struct.
  public FieldUse within(String name) {
    return new FieldUse(false, Map.of(name, this));
  }

  public FieldUse and(FieldUse other) {
    if (isWhole || other.isWhole) {
      return WHOLE;
    }
    Map<String, FieldUse> both = new HashMap<>(members);
    other.members.forEach((name, use) -> both.merge(name, use, FieldUse::and));
    return new FieldUse(false, both);
  }
}
