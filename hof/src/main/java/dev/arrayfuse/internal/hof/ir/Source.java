package dev.arrayfuse.internal.hof.ir;

import java.util.List;

/// A flat buffer that values are read from: a part of the input, or a store that an earlier loop
/// has filled.
public sealed interface Source permits Source.Input, Sink.Store {
  Storage storage();

  /// One buffer of a column or parameter.
  ///
  /// @param slot counts the columns, then the parameters, then the plan's constants. Each of the
  ///   latter two is a column of one row.
  /// @param path the children to follow from the column. A struct's are its fields. A list's
  ///   elements, a map's entries and a string's bytes are child 0: each of the three is seen as a
  ///   list.
  record Input(int slot, List<Integer> path, Part part, Storage storage) implements Source {
    /// One `I64` that is in no slot: the number of the batch's first row in its stream.
    public static final Input FIRST_ROW = new Input(-1, List.of(), Part.VALUES, Storage.I64);

    public Input {
      path = List.copyOf(path);
    }
  }

  /// Whatever its Arrow layout, a column is seen as these buffers.
  enum Part {
    /// A `BIT` that is set where the value is not null.
    VALIDITY,
    /// Booleans or numbers. Under a null they are garbage. A date is an `I32`, a timestamp an `I64`
    /// of microseconds, a decimal the low `I64` of its unscaled value, and child 0 of a string its
    /// `I8` bytes.
    VALUES,
    /// The high `I64` of a decimal's unscaled value.
    HIGH_WORDS,
    /// One `I64`: the address of a string's bytes, from which its starts count.
    ADDRESS,
    /// Eight bytes of each string as a little-endian `I64`, in which those outside the string are
    /// garbage. The path ends with the word's number, counted from the string's start.
    HEAD_WORDS,
    /// The same, counted from its end.
    TAIL_WORDS,
    /// The `I32` index of each string of a dictionary-encoded column.
    CODES,
    /// A `BIT` that is set where that index is not null, whatever its entry is.
    CODE_VALIDITY,
    /// The `I32` position of each list's first element in the child.
    STARTS,
    /// The `I32` number of elements of each list, which is 0 for a null one.
    LENGTHS
  }
}
