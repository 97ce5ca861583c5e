package dev.arrayfuse.internal.runtime.order;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Copier;
import dev.arrayfuse.internal.columnar.Dictionaries;
import dev.arrayfuse.internal.columnar.Selection;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.Top;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// The best rows so far of batches that come in order. It holds copies of at most a few times as
/// many rows as are wanted.
public final class BestRows implements AutoCloseable {
  /// So that a few wanted rows are not ranked again after every batch.
  private static final int FEWEST_BETWEEN_CUTS = 64;

  /// Some of the best rows, in their order.
  ///
  /// @param dictionaries those that the rows came with
  public record Rows(List<Column> columns, int count, Map<Long, Column> dictionaries) {}

  /// What is left of one batch.
  private record Held(Rows rows, SortKeys keys, Workspace memory) {}

  private record Place(Held held, int row) {
    int compareTo(Place other) {
      return held.keys.compare(row, other.held.keys, other.row);
    }
  }

  private final Top top;
  private final BufferAllocator allocator;
  private final Deque<Held> held = new ArrayDeque<>();

  /// In the input's order and, once they are taken, in their own.
  private List<Place> places = new ArrayList<>();

  /// The worst of a full set, which a later row must beat.
  private @Nullable Place bar;

  private int taken = -1;

  public BestRows(Top top, BufferAllocator allocator) {
    this.top = top;
    this.allocator = allocator;
  }

  /// Borrows the rows.
  ///
  /// @param isLent whether their dictionaries may be overwritten afterwards
  public void add(Rows rows, boolean isLent) {
    if (rows.count == 0) {
      return;
    }
    try (Workspace scratch = new Workspace(allocator)) {
      SortKeys keys = new SortKeys(top, rows.columns, Selection.range(0, rows.count), scratch);
      Place worst = bar;
      int[] better =
          IntStream.range(0, rows.count)
              .filter(row -> worst == null || keys.compare(row, worst.held.keys, worst.row) < 0)
              .toArray();
      int[] winners =
          Contest.winners(
              better.length, top.rows(), (a, b) -> keys.compare(better[a], keys, better[b]));
      hold(rows, Arrays.stream(winners).map(winner -> better[winner]).toArray(), isLent, scratch);
    }
    if (places.size() - top.rows() >= Math.max(top.rows(), FEWEST_BETWEEN_CUTS)) {
      cut();
    }
  }

  private void hold(Rows rows, int[] chosen, boolean isLent, Workspace scratch) {
    if (chosen.length == 0) {
      return;
    }
    Selection.Builder builder = new Selection.Builder(chosen.length, scratch);
    Arrays.stream(chosen).forEach(row -> builder.add(row, 1));
    Selection selection = builder.build();
    Selection all = Selection.range(0, chosen.length);
    Workspace memory = new Workspace(allocator);
    try {
      Copier picker = new Copier(scratch, Copier.Sharing.MEMORY);
      Copier keeper =
          new Copier(memory, isLent ? Copier.Sharing.NOTHING : Copier.Sharing.DICTIONARIES);
      List<Column> columns =
          rows.columns.stream()
              .map(
                  column ->
                      keeper.select(
                          Dictionaries.decoded(picker.select(column, selection), scratch), all))
              .toList();
      Map<Long, Column> dictionaries = new HashMap<>(rows.dictionaries);
      if (isLent) {
        dictionaries.replaceAll(
            (_, values) -> keeper.select(values, Selection.range(0, values.count())));
      }
      Stream.concat(columns.stream(), dictionaries.values().stream())
          .forEach(column -> column.retainIn(memory));
      held.add(
          new Held(
              new Rows(columns, chosen.length, dictionaries),
              new SortKeys(top, columns, all, memory),
              memory));
    } catch (RuntimeException | Error e) {
      memory.close();
      throw e;
    }
    for (int row = 0; row < chosen.length; row++) {
      places.add(new Place(held.getLast(), row));
    }
  }

  /// Frees the rows that have lost.
  private void cut() {
    List<Place> all = places;
    List<Place> left =
        Arrays.stream(
                Contest.winners(all.size(), top.rows(), (a, b) -> all.get(a).compareTo(all.get(b))))
            .mapToObj(all::get)
            .toList();
    places = new ArrayList<>();
    int next = 0;
    for (int count = held.size(); count > 0; count--) {
      Held old = held.getFirst();
      int first = next;
      while (next < left.size() && left.get(next).held.memory.equals(old.memory)) {
        next++;
      }
      try (Workspace scratch = new Workspace(allocator)) {
        hold(
            old.rows,
            left.subList(first, next).stream().mapToInt(Place::row).toArray(),
            false,
            scratch);
      }
      held.removeFirst().memory.close();
    }
    bar = places.stream().max(Place::compareTo).orElse(null);
  }

  /// The next of the best rows, once all have been added. Null after the last. They are fewer than
  /// `most` also where their dictionaries change.
  public @Nullable Rows take(int most, Workspace memory) {
    if (taken < 0) {
      List<Place> all = places;
      places =
          Arrays.stream(
                  Contest.ranking(
                      all.size(), top.rows(), (a, b) -> all.get(a).compareTo(all.get(b))))
              .mapToObj(all::get)
              .toList();
      taken = 0;
    }
    if (taken == places.size()) {
      return null;
    }
    int from = taken;
    Rows first = places.get(from).held.rows;
    do {
      taken++;
    } while (taken < places.size()
        && taken - from < most
        && Column.areSame(first.dictionaries, places.get(taken).held.rows.dictionaries));
    List<Place> run = places.subList(from, taken);
    Copier copier = new Copier(memory, Copier.Sharing.DICTIONARIES);
    List<Column> columns =
        IntStream.range(0, first.columns.size())
            .mapToObj(
                i ->
                    copier.join(
                        first.columns.get(i).shape(),
                        run.stream()
                            .map(
                                place ->
                                    new Copier.Piece(
                                        place.held.rows.columns.get(i),
                                        Selection.range(place.row, 1)))
                            .toList()))
            .toList();
    return new Rows(columns, run.size(), first.dictionaries);
  }

  @Override
  public void close() {
    held.forEach(each -> each.memory.close());
    held.clear();
  }
}
