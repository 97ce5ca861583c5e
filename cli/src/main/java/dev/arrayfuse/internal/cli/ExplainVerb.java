package dev.arrayfuse.internal.cli;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.runtime.Projectors;
import dev.arrayfuse.io.Input;
import java.io.IOException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "explain",
    description = "Show the fused loops, where each would run, and why.",
    customSynopsis = "arrayfuse explain (--input FILE | --schema DDL) --select EXPR... [OPTIONS]",
    footer = {
      "",
      "Examples:",
      "  arrayfuse explain --input in.parquet --select-file outputs.sql",
      "  arrayfuse explain --schema 'a ARRAY<INT>' --kernels \\",
      "      --select 'transform(a, x -> x + 1)' --select 'exists(a, x -> x < 0)'"
    })
final class ExplainVerb implements Verb {
  @Mixin InputFlags inputFlags = new InputFlags();
  @Mixin SelectFlags selectFlags = new SelectFlags();

  @Option(names = "--kernels", description = "Also print the generated kernel source.")
  boolean kernels;

  @Mixin EngineFlags engineFlags = new EngineFlags();

  @Override
  public void execute(Console console, BufferAllocator allocator) throws IOException {
    Request request = selectFlags.request(engineFlags.options());
    try (LookupFiles lookups =
        LookupFiles.read(
            selectFlags.lookups, inputFlags, request.options().timeZone(), allocator)) {
      print(request.with(lookups), console, allocator);
    }
  }

  private void print(Request request, Console console, BufferAllocator allocator)
      throws IOException {
    if (inputFlags.hasPaths()) {
      try (Input input = inputFlags.open(console, request.options().timeZone(), allocator)) {
        console.print(explain(request, input.schema(), input.dictionaries()));
        if (request.options().filter().isPresent()) {
          console.print(skips(request, input, allocator));
        }
      }
      return;
    }
    Schema schema = inputFlags.schema(request.options().timeZone());
    if (schema == null) {
      throw Failure.usage("Give --input a file, or --schema the columns.");
    }
    console.print(explain(request, schema, null));
  }

  private static String skips(Request request, Input input, BufferAllocator allocator)
      throws IOException {
    Projection projection = request.resolve(input.schema(), input.dictionaries());
    Request plain =
        new Request(
            request.select(),
            request.options().withBackend(Backend.REFERENCE),
            request.parameters());
    try (Workspace memory = new Workspace(allocator);
        Projector projector = plain.compile(projection, input.schema(), input.dictionaries());
        PrunedReader reader =
            new PrunedReader(input, projector.inputColumns(), _ -> {}, allocator)) {
      reader.narrow(Projectors.demand(projector, memory));
      return "The filter skips "
          + reader.source().planSkips().describe().orElse("no file or row group")
          + ".";
    }
  }

  private String explain(Request request, Schema schema, @Nullable DictionaryProvider types) {
    try (Projector projector = request.compile(request.resolve(schema, types), schema, types)) {
      String plan = projector.explain().stripTrailing();
      if (!kernels) {
        return plan;
      }
      String source = Projectors.kernelSource(projector, null);
      return plan + "\n\n" + (source.isEmpty() ? "No part of this runs in a kernel." : source);
    }
  }
}
