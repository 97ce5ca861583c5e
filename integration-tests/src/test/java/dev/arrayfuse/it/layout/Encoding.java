package dev.arrayfuse.it.layout;

/// The ways in which an [Encoder] lays out the same values.
enum Encoding {
  /// Offsets that start after other values and end before more, and elements under null lists.
  SLICED,
  LARGE_LIST,
  /// Out of order, with equal lists sharing their elements.
  LIST_VIEW,
  /// Far apart in their child.
  LARGE_LIST_VIEW,
  /// Wherever the lists that are not null have one size.
  FIXED_SIZE_LIST,
  /// Whole columns, with entries that no row uses.
  DICTIONARY,
  DICTIONARY_OF_ELEMENTS,
  RUNS,
  RUNS_OF_ELEMENTS,
  /// Unsigned integers and half floats, wherever they hold the values.
  NARROW
}
