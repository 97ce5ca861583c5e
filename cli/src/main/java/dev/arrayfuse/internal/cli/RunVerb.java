package dev.arrayfuse.internal.cli;

import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.Escapes;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.io.Input;
import java.io.IOException;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Field;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "run",
    description = "Evaluate expressions over files or standard input.",
    customSynopsis = "arrayfuse run --input FILE... --select EXPR... [--output FILE] [OPTIONS]",
    footer = {
      "",
      "Examples:",
      "  arrayfuse run --input in.arrow --select id --select 'filter(a, x -> x > 0) b'",
      "  arrayfuse run --input events/ --select '* EXCEPT (raw)' --output out.parquet",
      "  arrayfuse run --input in.parquet --where 'exists(a, x -> x > :top)' \\",
      "      --param top=90 --select '*' --format jsonl | head",
      "  arrayfuse run --input - --select 'transform(a, x -> 100 DIV x) AS b' \\",
      "      --output out.arrow --rejects bad.jsonl < in.jsonl"
    })
final class RunVerb implements Verb {
  @Mixin InputFlags inputFlags = new InputFlags();
  @Mixin SelectFlags selectFlags = new SelectFlags();
  @Mixin OutputFlags outputFlags = new OutputFlags();
  @Mixin EngineFlags engineFlags = new EngineFlags();

  @Override
  public void execute(Console console, BufferAllocator allocator) throws IOException {
    try (Delivery delivery = new Delivery(outputFlags, console)) {
      run(delivery, console, allocator);
    }
  }

  private void run(Delivery delivery, Console console, BufferAllocator allocator)
      throws IOException {
    Request written = selectFlags.request(engineFlags.options());
    outputFlags.check(console);
    String summary;
    try (Progress progress = Progress.start(console, "row");
        LookupFiles lookups =
            LookupFiles.read(
                selectFlags.lookups, inputFlags, written.options().timeZone(), allocator);
        Input input = inputFlags.open(console, written.options().timeZone(), allocator)) {
      Request request = written.with(lookups);
      Overwrites overwrites =
          new Overwrites(console, input, inputFlags, selectFlags).protecting(lookups);
      overwrites.claim("--output", outputFlags.target());
      outputFlags.rejects().ifPresent(file -> overwrites.claim("--rejects", file));

      Projection projection = request.resolve(input.schema(), input.dictionaries());
      // A rejected row is kept whole.
      List<String> columns =
          outputFlags.rejects().isPresent()
              ? input.schema().getFields().stream().map(Field::getName).toList()
              : request.usedColumns(projection, input);
      progress.follow(input::progress);
      try (PrunedReader reader = new PrunedReader(input, columns, progress::add, allocator);
          Projector projector =
              request.compile(
                  projection, reader.getVectorSchemaRoot().getSchema(), input.dictionaries())) {
        summary = delivery.deliver(projector, reader, input, progress, allocator);
      }
      if (!input.missingColumns().isEmpty()) {
        console.err().println(Escapes.line(missing(input.missingColumns())));
      }
    }
    console.err().println(Escapes.line(summary));
  }

  private static String missing(List<String> columns) {
    return "Warning: no file has `%s` of --schema, so %s null."
        .formatted(String.join("`, `", columns), columns.size() == 1 ? "it is" : "they are");
  }
}
