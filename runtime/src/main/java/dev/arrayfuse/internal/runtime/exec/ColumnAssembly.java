package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Columns;
import dev.arrayfuse.internal.columnar.Dictionaries;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.hof.hash.EntryTable;
import dev.arrayfuse.internal.hof.ir.Sink.Store;
import dev.arrayfuse.internal.hof.lower.Layout;
import dev.arrayfuse.internal.hof.plan.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/// Makes columns of one range's stores. Lists with the same lengths share their offsets. Any other
/// store that serves twice is copied, so that a change to one vector cannot show in another.
final class ColumnAssembly {
  private final IdentityHashMap<Store, Integer> indexes;
  private final StoreBuffer[] stores;
  private final InputBatch input;
  private final Workspace memory;
  private final @Nullable ArrowBuf[] taken;
  private final @Nullable ArrowBuf[] offsets;

  /// @param indexes what [#indexes] gave for the part whose results `stores` are
  ColumnAssembly(
      IdentityHashMap<Store, Integer> indexes,
      StoreBuffer[] stores,
      InputBatch input,
      Workspace memory) {
    this.input = input;
    this.indexes = indexes;
    this.stores = stores;
    this.memory = memory;
    this.taken = new ArrowBuf[stores.length];
    this.offsets = new ArrowBuf[stores.length];
  }

  /// The position among the results of each store that the part names. Equal stores are often
  /// different objects, and too slow to compare for each batch.
  static IdentityHashMap<Store, Integer> indexes(Part part) {
    Map<Store, Integer> results = new HashMap<>();
    part.program().results().forEach(store -> results.put(store, results.size()));
    List<Store> named = new ArrayList<>(List.of(part.failed()));
    if (part.kept() != null) {
      named.add(part.kept());
    }
    part.layouts().forEach(layout -> named.addAll(layout.stores()));
    IdentityHashMap<Store, Integer> indexes = new IdentityHashMap<>();
    named.forEach(store -> indexes.put(store, results.get(store)));
    return indexes;
  }

  Column column(Layout layout, Shape shape, int count) {
    return switch (layout) {
      case Layout.Nulls _ -> new Column(shape, count, List.of(), List.of());
      case Layout.Scalars(Store validity, Store values) ->
          new Column(shape, count, List.of(take(validity, count), take(values, count)), List.of());
      case Layout.Decimals(Store validity, Store low, Store high) -> {
        ArrowBuf values =
            Columns.decimals(address(low, count), address(high, count), count, memory);
        yield new Column(shape, count, List.of(take(validity, count), values), List.of());
      }
      case Layout.Texts(Store validity, Store lengths, Store bytes) -> {
        ArrowBuf own = offsets(lengths, count);
        yield new Column(
            shape,
            count,
            List.of(take(validity, count), own, take(bytes, own.getInt(4L * count))),
            List.of());
      }
      case Layout.Codes(Store validity, Store codes, int slot) -> {
        Column entries = ((EntryTable) Objects.requireNonNull(input.table(slot))).values();
        entries.retainIn(memory);
        yield new Column(
            Dictionaries.encoded(shape),
            count,
            List.of(take(validity, count), take(codes, count)),
            List.of(),
            entries);
      }
      case Layout.Structs(Store validity, List<Layout> fields) -> {
        List<Column> children = new ArrayList<>(fields.size());
        for (int i = 0; i < fields.size(); i++) {
          children.add(column(fields.get(i), shape.child(i), count));
        }
        yield new Column(shape, count, List.of(take(validity, count)), children);
      }
      case Layout.Lists(Store validity, Store lengths, Layout elements) -> {
        ArrowBuf own = offsets(lengths, count);
        Column child = column(elements, shape.child(0), own.getInt(4L * count));
        yield new Column(shape, count, List.of(take(validity, count), own), List.of(child));
      }
    };
  }

  /// It holds only until the next column is made, since taking a store may move it.
  long address(Store store, int count) {
    return stores[index(store, count)].address();
  }

  private ArrowBuf take(Store store, int count) {
    int index = index(store, count);
    ArrowBuf first = taken[index];
    if (first == null) {
      first = stores[index].contents();
      taken[index] = first;
      return first;
    }
    ArrowBuf copy = memory.allocate(first.capacity());
    Native.copy(first.memoryAddress(), copy.memoryAddress(), first.capacity());
    return copy;
  }

  private ArrowBuf offsets(Store lengths, int count) {
    int index = index(lengths, count);
    ArrowBuf shared = offsets[index];
    if (shared == null) {
      shared = Columns.offsets(stores[index].address(), count, memory);
      offsets[index] = shared;
    }
    return shared;
  }

  private int index(Store store, int count) {
    int index = Objects.requireNonNull(indexes.get(store), "a layout's store is no result");
    if (stores[index].count() != count) {
      throw new IllegalStateException(
          "the back end stored " + stores[index].count() + " values in place of " + count);
    }
    return index;
  }
}
