package dev.arrayfuse.internal.cli;

import java.util.List;
import java.util.stream.Collectors;
import org.apache.arrow.memory.BufferAllocator;
import picocli.CommandLine.Command;

@Command(
    name = "functions",
    description = "List the functions and operators, and where each runs.",
    footer = {"", "Example:", "  arrayfuse functions | grep map"})
final class FunctionsVerb implements Verb {
  @Override
  public void execute(Console console, BufferAllocator allocator) {
    List<Catalog.Entry> entries = Catalog.entries();
    String lines =
        entries.stream()
            .map(
                entry ->
                    "%-8s %s%s\n"
                        .formatted(
                            entry.place(),
                            entry.usage(),
                            entry.synonyms().isEmpty()
                                ? ""
                                : "  (also " + String.join(", ", entry.synonyms()) + ")"))
            .collect(Collectors.joining());
    console.print(lines + "\n" + Catalog.LEGEND);
  }
}
