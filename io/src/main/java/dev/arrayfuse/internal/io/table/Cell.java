package dev.arrayfuse.internal.io.table;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.io.Text;
import dev.arrayfuse.internal.io.column.Scalars;
import java.util.HexFormat;
import java.util.function.IntConsumer;

/// One value as Spark's `show` spells it, but cut between elements, with a count of the rest.
final class Cell {
  /// Past this many characters a cell gets no further element, and a string is cut.
  static final int MAX_LENGTH = 60;

  private final StringBuilder text = new StringBuilder();

  private Cell() {}

  static String of(Column column, int row) {
    Cell cell = new Cell();
    cell.add(column, row);
    return cell.text.toString();
  }

  private void add(Column column, int row) {
    if (column.isNull(row)) {
      text.append("NULL");
      return;
    }
    if (column.pointsElsewhere(row)) {
      add(column.target(row), column.targetRow(row));
      return;
    }
    switch (column.kind()) {
      case LIST ->
          addAll("[", column.start(row), column.end(row), i -> add(column.child(0), i), "]");
      case MAP -> addAll("{", column.start(row), column.end(row), i -> addEntry(column, i), "}");
      case STRUCT -> addAll("{", 0, column.children().size(), i -> addMember(column, i, row), "}");
      case STRING -> addText(Scalars.format(column, row));
      case BINARY -> {
        byte[] bytes = column.bytes(row);
        int shown = Math.min(bytes.length, MAX_LENGTH);
        addText("0x" + HexFormat.of().withUpperCase().formatHex(bytes, 0, shown));
      }
      case TIMESTAMP -> text.append(Scalars.format(column, row).replace('T', ' '));
      default -> text.append(Scalars.format(column, row));
    }
  }

  private void addText(String value) {
    text.append(Text.escapeControls(Text.cut(value, MAX_LENGTH)));
  }

  private void addEntry(Column map, int entry) {
    add(map.child(0).child(0), entry);
    text.append(" -> ");
    add(map.child(0).child(1), entry);
  }

  private void addMember(Column struct, int member, int row) {
    addText(struct.child(member).field().getName());
    text.append(": ");
    add(struct.child(member), row);
  }

  private void addAll(String open, int from, int to, IntConsumer item, String close) {
    text.append(open);
    for (int i = from; i < to; i++) {
      text.append(i > from ? ", " : "");
      if (i > from && text.length() > MAX_LENGTH) {
        text.append("... ").append(to - i).append(" more");
        break;
      }
      item.accept(i);
    }
    text.append(close);
  }
}
