package dev.arrayfuse.internal.io.csv;

import org.jspecify.annotations.Nullable;

/// What the cells of a column say about the way in which they use a [Notation].
final class Votes {
  /// A cell, for a message.
  record Cell(String file, long line, String text) {}

  /// A cell's value in each way of writing that it fits.
  record Readings(@Nullable String first, @Nullable String second) {}

  private final Notation notation;
  private boolean fitsFirstOnly;
  private boolean fitsSecondOnly;
  private boolean fitsNeither;
  private @Nullable Cell doubtful;

  Votes(Notation notation) {
    this.notation = notation;
  }

  Readings add(Cell cell) {
    String first = notation.standard(cell.text, false);
    String second = notation.standard(cell.text, true);
    fitsFirstOnly |= first != null && second == null;
    fitsSecondOnly |= first == null && second != null;
    fitsNeither |= first == null && second == null;
    if (doubtful == null && first != null && second != null && !first.equals(second)) {
      doubtful = cell;
    }
    return new Readings(first, second);
  }

  /// Whether one way fits all the cells.
  boolean fitAll() {
    return !fitsNeither && !(fitsFirstOnly && fitsSecondOnly);
  }

  /// Whether the second way is shown to be the one. Null if no way is.
  @Nullable Boolean isSecondWay() {
    return fitsFirstOnly == fitsSecondOnly ? null : fitsSecondOnly;
  }

  /// The first cell whose value depends on the way.
  @Nullable Cell doubtful() {
    return doubtful;
  }
}
