package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.hof.ir.Sink.Store;
import java.util.List;
import java.util.stream.Stream;

/// The stores that hold one output, level by level. Outputs may share stores.
public sealed interface Layout {
  /// Those of every level.
  default List<Store> stores() {
    return switch (this) {
      case Nulls _ -> List.of();
      case Scalars(Store validity, Store values) -> List.of(validity, values);
      case Decimals(Store validity, Store low, Store high) -> List.of(validity, low, high);
      case Texts(Store validity, Store lengths, Store bytes) -> List.of(validity, lengths, bytes);
      case Codes(Store validity, Store codes, _) -> List.of(validity, codes);
      case Structs(Store validity, List<Layout> fields) ->
          Stream.concat(
                  Stream.of(validity), fields.stream().flatMap(field -> field.stores().stream()))
              .toList();
      case Lists(Store validity, Store lengths, Layout elements) ->
          Stream.concat(Stream.of(validity, lengths), elements.stores().stream()).toList();
    };
  }

  /// Values of type `VOID`, of which there is nothing to store.
  record Nulls() implements Layout {}

  record Scalars(Store validity, Store values) implements Layout {}

  /// The two halves of each decimal's unscaled value.
  record Decimals(Store validity, Store low, Store high) implements Layout {}

  /// Strings or binaries, whose bytes follow each other. A null one has length 0.
  record Texts(Store validity, Store lengths, Store bytes) implements Layout {}

  /// Strings as indexes into the values of the table in a slot.
  record Codes(Store validity, Store codes, int slot) implements Layout {}

  /// Each field has a value for every struct, even a null one.
  record Structs(Store validity, List<Layout> fields) implements Layout {}

  /// A map is a list of structs. The lists' elements follow each other in `elements`. A null list
  /// has length 0.
  record Lists(Store validity, Store lengths, Layout elements) implements Layout {}
}
