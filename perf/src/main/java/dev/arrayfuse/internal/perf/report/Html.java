package dev.arrayfuse.internal.perf.report;

import static dev.arrayfuse.internal.perf.report.Markup.escape;

import java.util.List;

/// The report as one page, with no script and nothing to fetch.
public final class Html {
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>ArrayFuse performance report</title>
      <style>
      body { font: 15px/1.45 system-ui, sans-serif; color: #1f2328; background: #fff;
             max-width: 80rem; margin: 2rem auto; padding: 0 1rem }
      p { max-width: 54rem; color: #59636e }
      svg { display: block; max-width: 100%; height: auto; margin: 1rem 0;
            border: 1px solid #d1d9e0; border-radius: 6px }
      .table, pre { overflow-x: auto }
      table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
      th, td { padding: .25rem .6rem; text-align: left }
      th { border-bottom: 2px solid #d1d9e0; vertical-align: bottom }
      tr.first td { border-top: 1px solid #d1d9e0 }
      .number { text-align: right }
      td.number { white-space: pre }
      .bad { color: #cf222e; font-weight: 600 }
      </style>
      </head>
      <body>
      <h1>ArrayFuse performance report</h1>
      """;

  private static final List<String> BAD_NEWS = List.of("DIFFER", "REGRESSION", "NO", "≈ NO");

  private Html() {}

  public static String of(Report report, List<Section> sections) {
    StringBuilder body = new StringBuilder();
    report.mismatches().forEach(each -> body.append(element("p class=\"bad\"", each)));
    table(sections.getFirst(), body);
    Charts.all(report).forEach(chart -> body.append(chart.svg()));
    sections.stream().skip(1).forEach(section -> table(section, body));
    if (!report.cases().isEmpty()) {
      body.append(element("h2", "Expressions"));
    }
    for (CaseResult result : report.cases()) {
      body.append("<details>")
          .append(element("summary", result.name()))
          .append(element("pre", String.join("\n", result.select())))
          .append("</details>\n");
    }
    return HEAD + body + "</body>\n</html>\n";
  }

  private static void table(Section section, StringBuilder body) {
    body.append(element("h2", section.title()));
    body.append("<p>").append(withCode(section.note())).append("</p>\n");
    body.append("<div class=\"table\"><table>\n<tr>");
    cells("th", section.header(), section, body);
    String previous = "";
    for (List<String> row : section.rows()) {
      body.append(row.getFirst().equals(previous) ? "<tr>" : "<tr class=\"first\">");
      cells("td", row, section, body);
      previous = row.getFirst();
    }
    body.append("</table></div>\n");
  }

  private static void cells(String tag, List<String> row, Section section, StringBuilder body) {
    for (int i = 0; i < row.size(); i++) {
      String cell = row.get(i);
      String style = BAD_NEWS.contains(cell) ? " class=\"number bad\"" : " class=\"number\"";
      body.append(
          "<%s%s>%s</%1$s>".formatted(tag, i < section.labels() ? "" : style, withCode(cell)));
    }
    body.append("</tr>\n");
  }

  private static String withCode(String text) {
    return escape(text).replaceAll("`([^`]+)`", "<code>$1</code>");
  }

  /// @param opening the tag, with any attributes
  private static String element(String opening, String text) {
    return "<%s>%s</%s>\n".formatted(opening, escape(text), opening.split(" ", -1)[0]);
  }
}
