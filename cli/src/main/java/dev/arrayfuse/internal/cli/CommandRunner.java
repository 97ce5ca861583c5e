package dev.arrayfuse.internal.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/// Parses the arguments, runs the verb, and turns whatever it throws into a message and a status.
@Command(
    name = "arrayfuse",
    synopsisSubcommandLabel = "COMMAND",
    description =
        "Evaluates Spark SQL's array functions over Arrow, Parquet, JSON Lines and CSV, fused into one"
            + " pass on SIMD or a GPU.",
    commandListHeading = "%nCommands:%n",
    footer = {
      "",
      "Examples:",
      "  arrayfuse demo",
      "  arrayfuse schema events.parquet",
      "  arrayfuse run --input events.parquet --select 'transform(a, x -> x + 1) AS b'",
      "  arrayfuse run --help",
      "",
      "Exit status: 0 done, 1 bad data or a failed run, 2 a bad command or expression."
    })
final class CommandRunner {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      order = Integer.MAX_VALUE,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", versionHelp = true, description = "Show the version.")
  boolean version;

  private CommandRunner() {}

  /// Returns the exit status. Nothing is left in the allocator.
  static int run(Console console, Supplier<BufferAllocator> allocator, String... arguments) {
    try {
      execute(parse(arguments), console, allocator);
      return 0;
    } catch (IOException | RuntimeException | Error thrown) {
      Failure failure = Failure.of(thrown);
      if (failure.isBrokenPipe()) {
        return 0;
      }
      console.err().println(failure.getMessage());
      if (Boolean.getBoolean(Failure.TRACE_PROPERTY)) {
        thrown.printStackTrace(console.err());
      }
      return failure.status();
    }
  }

  private static ParseResult parse(String[] arguments) {
    CommandLine line = new CommandLine(new CommandRunner());
    verbsFor(arguments).forEach(line::addSubcommand);
    line.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    try {
      ParseResult parsed = line.parseArgs(arguments);
      UsageHints.checkInputs(parsed.asCommandLineList().getLast());
      return parsed;
    } catch (ParameterException e) {
      throw Failure.usage(UsageHints.describe(e, List.of(arguments)));
    }
  }

  /// Picocli takes tens of milliseconds to study a class, so it sees only the verb that is named.
  private static List<Verb> verbsFor(String[] arguments) {
    List<Verb> all =
        List.of(
            new RunVerb(),
            new ExplainVerb(),
            new SchemaVerb(),
            new FunctionsVerb(),
            new DevicesVerb(),
            new ParityVerb(),
            new PerfVerb(),
            new DemoVerb());
    String first = Stream.of(arguments).findFirst().orElse("");
    return all.stream()
        .filter(verb -> verb.getClass().getAnnotation(Command.class).name().equals(first))
        .findFirst()
        .map(List::of)
        .orElse(all);
  }

  private static void execute(
      ParseResult parsed, Console console, Supplier<BufferAllocator> allocator) throws IOException {
    CommandLine named = parsed.asCommandLineList().getLast();
    if (parsed.isUsageHelpRequested() || named.isUsageHelpRequested()) {
      console.print(usage(named));
    } else if (parsed.isVersionHelpRequested()) {
      String version = CommandRunner.class.getPackage().getImplementationVersion();
      console.print("arrayfuse " + Objects.requireNonNullElse(version, "(not packaged)"));
    } else if (named.getCommandSpec().userObject() instanceof Verb verb) {
      verb.execute(console, allocator.get());
    } else {
      throw Failure.usage("Name a command.\n\n" + usage(named).stripTrailing());
    }
  }

  private static String usage(CommandLine command) {
    StringWriter text = new StringWriter();
    command.getCommandSpec().usageMessage().sortOptions(false).longOptionsMaxWidth(24);
    command.usage(new PrintWriter(text), Ansi.OFF);
    return text.toString();
  }
}
