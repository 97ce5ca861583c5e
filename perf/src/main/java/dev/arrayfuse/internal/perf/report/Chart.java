package dev.arrayfuse.internal.perf.report;

import static dev.arrayfuse.internal.perf.report.Markup.escape;

import java.util.List;

/// Groups of horizontal bars, as an SVG image that needs nothing else.
///
/// @param series the bars' names, in the order of their colours
record Chart(String title, String subtitle, List<String> series, List<Group> groups) {
  /// The longest bar of each group fills the width.
  record Group(String name, List<Bar> bars) {}

  record Bar(String series, double value, String label) {}

  /// After Okabe and Ito, so that the colour-blind can tell them apart.
  private static final List<String> COLOURS =
      List.of("#0072b2", "#56b4e9", "#999999", "#e69f00", "#d55e00", "#009e73", "#cc79a7");

  private static final int WIDTH = 860;
  private static final int MARGIN = 16;
  private static final int BARS_LEFT = 310;
  private static final int BARS_WIDTH = 390;
  private static final int TOP = 68;
  private static final int BAR_HEIGHT = 18;
  private static final int GROUP_GAP = 14;

  String svg() {
    StringBuilder body = new StringBuilder();
    body.append(text(MARGIN, 28, "font-size=\"16\" font-weight=\"600\"", title));
    body.append(text(MARGIN, 48, "fill=\"#59636e\"", subtitle));
    int y = TOP;
    for (Group group : groups) {
      double longest = group.bars().stream().mapToDouble(Bar::value).max().orElse(0);
      body.append(text(MARGIN, y + 12, "font-weight=\"600\"", group.name()));
      for (Bar bar : group.bars()) {
        body.append(draw(bar, longest > 0 ? BARS_WIDTH * bar.value() / longest : 0, y));
        y += BAR_HEIGHT;
      }
      y += GROUP_GAP;
    }
    return """
    <svg xmlns="http://www.w3.org/2000/svg" width="%s" height="%s" viewBox="0 0 %1$s %2$s" \
    role="img" font-family="system-ui, sans-serif" font-size="12" fill="#1f2328">
    <title>%s</title>
    <rect width="100%%" height="100%%" rx="6" fill="#fff"/>
    %s</svg>
    """
        .formatted(WIDTH, y, escape(title), body);
  }

  private String draw(Bar bar, double length, int y) {
    int width = (int) Math.max(1, Math.round(length));
    String colour = COLOURS.get(series.indexOf(bar.series()) % COLOURS.size());
    return text(BARS_LEFT - 8, y + 12, "text-anchor=\"end\" fill=\"#59636e\"", bar.series())
        + "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" fill=\"%s\"/>\n"
            .formatted(BARS_LEFT, y, width, BAR_HEIGHT - 3, colour)
        + text(BARS_LEFT + width + 6, y + 12, "", bar.label());
  }

  private static String text(int x, int y, String attributes, String text) {
    return "<text x=\"%s\" y=\"%s\" %s>%s</text>\n".formatted(x, y, attributes, escape(text));
  }
}
