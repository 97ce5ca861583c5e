package dev.arrayfuse.it.layout;

/// The ways in which an [Encoder] lays out the same values.
enum Encoding {
  /// Offsets that start after other values and end before more, and values under null lists,
  /// strings and structs.
  SLICED,
  /// With large strings.
  LARGE_LIST,
  /// Out of order, with equal lists sharing their elements, and with string views.
  LIST_VIEW,
  /// Far apart in their child.
  LARGE_LIST_VIEW,
  /// Wherever the lists or the binaries that are not null have one size.
  FIXED_SIZE_LIST,
  /// Whole columns, with entries that no row uses.
  DICTIONARY,
  DICTIONARY_OF_ELEMENTS,
  RUNS,
  RUNS_OF_ELEMENTS,
  /// Unsigned integers, half floats, seconds and milliseconds, wherever they hold the values.
  NARROW,
  /// 256-bit decimals, dates in milliseconds, and nanoseconds wherever they hold the values.
  WIDE
}
