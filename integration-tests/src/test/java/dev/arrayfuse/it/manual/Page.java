package dev.arrayfuse.it.manual;

import dev.arrayfuse.it.command.Script;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A Markdown file of the manual.
public record Page(Path file, String text) {
  /// A fenced block, and the `text` block that directly follows it, if one does.
  private static final Pattern BLOCK =
      Pattern.compile(
          "(?ms)^(<!-- not run[^\n]*\n)?```(\\w*)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?");

  /// @param output what it prints, where a line of `...` stands for any lines
  record Example(String place, String code, @Nullable String output) {
    @Override
    public String toString() {
      return place;
    }
  }

  static List<Page> all() throws IOException {
    try (Stream<Path> docs = Files.list(Script.ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of("README.md", "examples/README.md").map(Script.ROOT::resolve),
              docs.filter(file -> file.toString().endsWith(".md")).sorted())
          .map(Page::read)
          .toList();
    }
  }

  static Page read(Path file) {
    try {
      return new Page(file, Files.readString(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /// The block of JVM flags in "Getting started" that begins with that one, as one line.
  public static String jvmFlags(String first) {
    return read(Script.ROOT.resolve("docs/getting-started.md"))
        .examples("")
        .map(Example::code)
        .filter(code -> code.startsWith(first))
        .findFirst()
        .orElseThrow()
        .replace('\n', ' ');
  }

  /// Its blocks in that language, but for those after a line `<!-- not run: why -->`.
  Stream<Example> examples(String language) {
    return BLOCK
        .matcher(text)
        .results()
        .filter(block -> block.group(1) == null && block.group(2).equals(language))
        .map(block -> new Example(place(block), block.group(3), block.group(4)));
  }

  /// The targets of its links, but for those to other sites.
  List<String> links() {
    return inProse("\\]\\((?!https?:)([^)]+)\\)").toList();
  }

  /// Its headings, as GitHub spells them in a link.
  List<String> anchors() {
    return inProse("(?m)^#+ (.+)")
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private Stream<String> inProse(String pattern) {
    String prose = BLOCK.matcher(text).replaceAll("");
    return Pattern.compile(pattern).matcher(prose).results().map(match -> match.group(1));
  }

  private String place(MatchResult block) {
    return this + ":" + (text.substring(0, block.start()).lines().count() + 1);
  }

  @Override
  public String toString() {
    return Script.ROOT.relativize(file).toString();
  }
}
