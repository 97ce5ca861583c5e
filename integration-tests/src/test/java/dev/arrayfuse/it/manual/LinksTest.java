package dev.arrayfuse.it.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinksTest {
  @Test
  void everyLinkLeadsToAFileOrAHeading() throws IOException {
    List<String> broken =
        Page.all().stream()
            .flatMap(
                page ->
                    page.links().stream()
                        .filter(link -> !leadsSomewhere(page, link))
                        .map(link -> page + ": " + link))
            .toList();
    assertEquals(List.of(), broken);
  }

  @Test
  void theReadmeLinksToEveryPage() throws IOException {
    List<Page> pages = Page.all();
    List<String> links = pages.getFirst().links();
    assertEquals(
        List.of("README.md"),
        pages.stream().map(Page::toString).filter(name -> !links.contains(name)).toList());
  }

  private static boolean leadsSomewhere(Page page, String link) {
    String[] parts = link.split("#", -1);
    Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
    return Files.exists(target)
        && (parts.length == 1 || Page.read(target).anchors().contains(parts[1]));
  }
}
