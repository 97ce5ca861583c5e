package dev.arrayfuse.internal.expr.function.order;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The merges of one [Sorter], each a comparison at a time.
///
/// What is in place at either end is left out first. The shorter run is then copied aside, and the
/// gap that it leaves is filled from its end. Elements are compared in pairs until one run keeps
/// winning, and from then on each run is searched for the other's head, for as long as that pays.
final class Merger {
  /// A search that finds this many elements has paid.
  private static final int WORTHWHILE = 7;

  private enum Step {
    TRIM_FIRST,
    TRIM_SECOND,
    PAIR,
    SEARCH_FIRST,
    SEARCH_SECOND,
    DONE,
    INCONSISTENT
  }

  /// What is left of a run.
  private final class Run {
    @Nullable Object[] array = items;
    int from;
    int to;

    /// How many it has given in a row, or to the last search.
    int streak;

    int size() {
      return to - from;
    }

    @Nullable Object at(int offset) {
      return array[fromBack ? to - 1 - offset : from + offset];
    }

    void give(int count) {
      if (fromBack) {
        to -= count;
        place -= count;
        System.arraycopy(array, to, items, place, count);
      } else {
        System.arraycopy(array, from, items, place, count);
        from += count;
        place += count;
      }
    }
  }

  private final @Nullable Object[] items;
  private final Run first;
  private final Run second;
  private Step step = Step.DONE;
  private Gallop search = new Gallop(0, false);
  private boolean fromBack;

  /// The edge of the merged elements.
  private int place;

  /// The streak that starts the searches. It is learnt across merges.
  private int patience = WORTHWHILE;

  Merger(@Nullable Object[] items) {
    this.items = items;
    this.first = new Run();
    this.second = new Run();
  }

  void begin(int from, int middle, int to) {
    first.array = items;
    first.from = from;
    first.to = middle;
    second.array = items;
    second.from = middle;
    second.to = to;
    fromBack = false;
    beginSearch(Step.TRIM_FIRST, first);
  }

  boolean isDone() {
    return step == Step.DONE;
  }

  boolean isInconsistent() {
    return step == Step.INCONSISTENT;
  }

  @Nullable Object left() {
    return (searchesSecond() ? first : second).at(0);
  }

  @Nullable Object right() {
    return (searchesSecond() ? second : first).at(step == Step.PAIR ? 0 : search.probe());
  }

  void answer(int order) {
    // Ties keep the first run's element in front.
    boolean isInOrder = searchesSecond() ? order <= 0 : order >= 0;
    boolean firstGives = isInOrder != fromBack;
    if (step == Step.PAIR) {
      pair(firstGives ? first : second, firstGives ? second : first);
      return;
    }
    search.answer(firstGives != searchesSecond());
    if (search.isDone()) {
      endSearch(search.count());
    }
  }

  private boolean searchesSecond() {
    return step == Step.TRIM_SECOND || step == Step.SEARCH_SECOND;
  }

  private void beginSearch(Step next, Run run) {
    step = next;
    search = new Gallop(run.size(), fromBack);
  }

  private void endSearch(int count) {
    switch (step) {
      case TRIM_FIRST -> {
        first.from += count;
        fromBack = true;
        beginSearch(first.size() == 0 ? Step.DONE : Step.TRIM_SECOND, second);
      }
      case TRIM_SECOND -> {
        second.to -= count;
        if (second.size() == 0) {
          step = Step.DONE;
        } else {
          setAside();
        }
      }
      case SEARCH_FIRST -> {
        first.streak = count;
        if (goesOn(first, count) && goesOn(second, 1)) {
          beginSearch(Step.SEARCH_SECOND, second);
        }
      }
      default -> {
        if (goesOn(second, count) && goesOn(first, 1)) {
          patience--;
          if (Math.max(first.streak, count) >= WORTHWHILE) {
            beginSearch(Step.SEARCH_FIRST, first);
          } else {
            patience = Math.max(patience, 0) + 2;
            beginPairs();
          }
        }
      }
    }
  }

  /// The trimming has shown which run gives the first element, and that the other gives the last.
  private void setAside() {
    fromBack = first.size() > second.size();
    place = fromBack ? second.to : first.from;
    Run aside = fromBack ? second : first;
    aside.array = Arrays.copyOfRange(items, aside.from, aside.to);
    aside.from = 0;
    aside.to = aside.array.length;
    if (goesOn(fromBack ? first : second, 1)) {
      beginPairs();
    }
  }

  private void beginPairs() {
    step = Step.PAIR;
    first.streak = 0;
    second.streak = 0;
  }

  private void pair(Run winner, Run loser) {
    loser.streak = 0;
    if (goesOn(winner, 1) && ++winner.streak >= patience) {
      beginSearch(Step.SEARCH_FIRST, first);
    }
  }

  /// Moves elements, and ends the merge if nothing more needs comparing.
  private boolean goesOn(Run run, int count) {
    run.give(count);
    Run aside = fromBack ? second : first;
    Run other = fromBack ? first : second;
    if (aside.size() > 1 && other.size() > 0) {
      return true;
    }
    step = aside.size() == 0 ? Step.INCONSISTENT : Step.DONE;
    other.give(other.size());
    aside.give(aside.size());
    patience = Math.max(patience, 1);
    return false;
  }
}
