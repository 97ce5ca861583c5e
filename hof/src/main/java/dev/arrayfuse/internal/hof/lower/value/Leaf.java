package dev.arrayfuse.internal.hof.lower.value;

import java.util.List;

/// The strings at one place in a column, by the path of a [Source.Input].
public record Leaf(int slot, List<Integer> path) {}
