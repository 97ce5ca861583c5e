package dev.arrayfuse.internal.io.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.io.Text;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.BatchWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/// Keeps the first rows as text, and prints them at the end, when the columns' widths are known.
public final class TableWriter implements BatchWriter {
  private final List<Field> fields;
  private final int maxRows;
  private final OutputStream out;
  private final List<List<String>> rows = new ArrayList<>();
  private boolean hasMore;

  public TableWriter(Schema schema, int maxRows, OutputStream out) {
    this.fields = schema.getFields();
    this.maxRows = maxRows;
    this.out = out;
  }

  @Override
  public void write(Batch batch) {
    int shown = Math.min(batch.rows(), maxRows - rows.size());
    for (int i = 0; i < shown; i++) {
      int row = i;
      rows.add(batch.columns().stream().map(column -> Cell.of(column, row)).toList());
    }
    hasMore |= shown < batch.rows();
  }

  @Override
  public boolean isFull() {
    return hasMore;
  }

  @Override
  public void finish() throws IOException {
    List<String> header =
        fields.stream()
            .map(field -> Text.escapeControls(Text.cut(field.getName(), Cell.MAX_LENGTH)))
            .toList();
    int[] widths = new int[fields.size()];
    StringBuilder rule = new StringBuilder("+");
    for (int i = 0; i < widths.length; i++) {
      widths[i] = DisplayWidth.of(header.get(i));
      for (List<String> row : rows) {
        widths[i] = Math.max(widths[i], DisplayWidth.of(row.get(i)));
      }
      rule.repeat('-', widths[i] + 2).append('+');
    }
    print(rule);
    print(line(header, widths));
    print(rule);
    for (List<String> row : rows) {
      print(line(row, widths));
    }
    if (!rows.isEmpty()) {
      print(rule);
    }
    if (hasMore) {
      print("only showing the first " + (maxRows == 1 ? "row" : maxRows + " rows"));
    }
  }

  private CharSequence line(List<String> cells, int[] widths) {
    StringBuilder line = new StringBuilder("|");
    for (int i = 0; i < widths.length; i++) {
      int padding = widths[i] - DisplayWidth.of(cells.get(i));
      int before = Kind.of(fields.get(i)).isNumber() ? padding : 0;
      line.repeat(' ', before + 1).append(cells.get(i)).repeat(' ', padding - before + 1);
      line.append('|');
    }
    return line;
  }

  private void print(CharSequence line) throws IOException {
    out.write((line + "\n").getBytes(UTF_8));
  }
}
