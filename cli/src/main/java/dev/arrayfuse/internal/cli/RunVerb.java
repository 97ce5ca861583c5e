package dev.arrayfuse.internal.cli;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.Escapes;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.io.FileException;
import dev.arrayfuse.io.Input;
import java.io.IOException;
import java.time.ZoneId;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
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
    outputFlags.follow(selectFlags);
    try (Delivery delivery = new Delivery(outputFlags, console, allocator)) {
      Request written = selectFlags.request(engineFlags.options());
      outputFlags.check(console);
      ZoneId zone = written.options().timeZone();
      List<String> report;
      try (Progress progress = Progress.start(console, "row");
          LookupFiles lookups =
              LookupFiles.read(selectFlags.lookups, inputFlags, zone, allocator)) {
        Input.Builder source =
            inputFlags
                .builder(console, zone)
                .workers(written.options().workers())
                .rejects(outputFlags.rejects().isPresent() ? delivery::reject : null);
        report =
            new Run(written.with(lookups), lookups, delivery, progress, console, allocator)
                .over(source);
      }
      report.forEach(line -> console.err().println(Escapes.line(line)));
    }
  }

  /// One run, which may have to start again.
  private final class Run {
    private final Request request;
    private final LookupFiles lookups;
    private final Delivery delivery;
    private final Progress progress;
    private final Console console;
    private final BufferAllocator allocator;

    Run(
        Request request,
        LookupFiles lookups,
        Delivery delivery,
        Progress progress,
        Console console,
        BufferAllocator allocator) {
      this.request = request;
      this.lookups = lookups;
      this.delivery = delivery;
      this.progress = progress;
      this.console = console;
      this.allocator = allocator;
    }

    /// Returns the lines for standard error.
    List<String> over(Input.Builder source) throws IOException {
      try (Input input = source.guessSchema(outputFlags.isRepeatable()).open(allocator)) {
        try {
          return over(input);
        } catch (Failure | ArrayFuseException | FileException e) {
          // Under a guessed schema, even an unknown column or an overflow may be the guess's fault.
          if (!input.isSchemaGuessed() || !Failure.of(e).mayDependOnSchema()) {
            throw e;
          }
        }
      }
      delivery.close();
      progress.add(-progress.done());
      try (Input input = source.guessSchema(false).open(allocator)) {
        return over(input);
      }
    }

    private List<String> over(Input input) throws IOException {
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
        String summary = delivery.deliver(projector, request.options(), reader, input, progress);
        return input.missingColumns().isEmpty()
            ? List.of(summary)
            : List.of(missing(input.missingColumns()), summary);
      }
    }
  }

  private static String missing(List<String> columns) {
    return "Warning: no file has `%s` of --schema, so %s null."
        .formatted(String.join("`, `", columns), columns.size() == 1 ? "it is" : "they are");
  }
}
