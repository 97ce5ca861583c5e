package dev.arrayfuse.internal.perf.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// The tables as Markdown, with their columns lined up for a terminal.
public final class Markdown {
  private Markdown() {}

  public static String of(List<Section> sections) {
    StringBuilder text = new StringBuilder("# ArrayFuse performance report\n");
    for (Section section : sections) {
      text.append("\n## ").append(section.title()).append("\n\n");
      if (!section.note().isEmpty()) {
        text.append(section.note()).append("\n\n");
      }
      table(section, text);
    }
    return text.toString();
  }

  private static void table(Section section, StringBuilder text) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(section.header());
    rows.addAll(section.rows());
    rows.replaceAll(row -> row.stream().map(Markdown::escape).toList());
    int[] widths =
        IntStream.range(0, section.header().size())
            .map(i -> rows.stream().mapToInt(row -> row.get(i).length()).reduce(3, Math::max))
            .toArray();
    rows.add(
        1,
        IntStream.range(0, widths.length)
            .mapToObj(i -> "-".repeat(widths[i] - 1) + (i < section.labels() ? "-" : ":"))
            .toList());
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        String padding = " ".repeat(widths[i] - row.get(i).length());
        text.append("| ")
            .append(i < section.labels() ? row.get(i) + padding : padding + row.get(i))
            .append(' ');
      }
      text.append("|\n");
    }
  }

  private static String escape(String cell) {
    return cell.replaceAll("\\R|\\p{Cc}", " ").replaceAll("[\\\\|<*\\[&]", "\\\\$0");
  }
}
