package dev.arrayfuse.internal.hof.ir;

import java.util.ArrayList;
import java.util.List;

/// How a [Value] is computed.
public sealed interface Node {
  /// A boolean as 0 or 1, an integer sign-extended, or a float's raw bits (an `F32`'s as a
  /// sign-extended `int`).
  record Constant(long bits) implements Node {}

  /// The `I32` position within the parent's position, from 0. For the rows, it is the row's number
  /// in the batch.
  record Index() implements Node {}

  /// `source[start + index]`, which is always in bounds. `start` belongs to a domain around the
  /// reader's.
  record Read(Source source, Value start) implements Node {}

  /// `source[position]`. Outside the source, it is zero or false.
  record Gather(Source source, Value position) implements Node {}

  record Apply(Op op, List<Value> operands) implements Node {}

  /// A call of a Java method. It runs only where `guard` is true, and is zero or null elsewhere.
  record Invoke(Routine routine, List<Value> arguments, Value guard) implements Node {
    List<Value> dependencies() {
      List<Value> all = new ArrayList<>(arguments);
      all.add(guard);
      return all;
    }
  }

  /// What an [Invoke] gives beside its value.
  record Reported(Value invocation, Report report) implements Node {}

  enum Report {
    NULL,
    FAILURE,
    /// The `I32` length of a string, of which the invocation itself is the address.
    LENGTH
  }

  /// A string, as the `I64` address and the `I32` length of its bytes. They can be read even where
  /// the string is null or garbage. As an argument of an [Invoke], a length of -1 is a null.
  record Span(Value address, Value length) implements Node {}

  /// The `I32` sum of `addend`, an `I32` or a `BOOL`, over the earlier positions within the
  /// parent's position.
  record Scan(Value addend) implements Node {}

  /// The `I32` index that a hash table has for a key, or [Reduction#NONE].
  ///
  /// @param table the `I64` address of [dev.arrayfuse.internal.hof.hash.Chains]: the result of a
  ///   [Sink.Arrange], or gathered from an input that holds the table
  /// @param key an `I64` word, or a string's `I64` address and `I32` length
  record Find(Value table, List<Value> key) implements Node {
    public List<Value> operands() {
      List<Value> all = new ArrayList<>(List.of(table));
      all.addAll(key);
      return all;
    }
  }

  /// The `I32` at a position of the list of indexes that a [Sink.Arrange] made, or [Reduction#NONE]
  /// outside it.
  record Listed(Value list, Value position) implements Node {}

  /// One slot of an ordered fold's accumulator, as it is before the current element.
  record State(Sink.Fold fold, int slot) implements Node {}

  /// What a sink has made of its domain, as a value of the parent. Only a fold has slots other than
  /// 0.
  record Result(Sink sink, int slot) implements Node {}
}
