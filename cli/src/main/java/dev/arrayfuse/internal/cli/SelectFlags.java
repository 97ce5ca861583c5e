package dev.arrayfuse.internal.cli;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.expr.parse.Parser;
import dev.arrayfuse.internal.expr.resolve.Resolver;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/// The flags that say what is computed.
final class SelectFlags {
  /// A `--select-file`, and how many `--select` flags came before it.
  record Saved(Path file, int position) {}

  @Option(
      names = "--select",
      paramLabel = "EXPR",
      parameterConsumer = AsTyped.class,
      description = "A Spark SQL expression with an optional alias, or *. Repeat it for more.")
  List<String> expressions = new ArrayList<>();

  @Option(
      names = "--select-file",
      paramLabel = "FILE",
      parameterConsumer = InPlace.class,
      description = "A file of expressions, one to a line or separated by commas.")
  List<Saved> files = new ArrayList<>();

  @Option(
      names = "--where",
      paramLabel = "EXPR",
      parameterConsumer = AsTyped.class,
      description = "Keep only the input rows for which this is true.")
  List<String> conditions = new ArrayList<>();

  @Option(
      names = "--order-by",
      paramLabel = "KEYS",
      parameterConsumer = AsTyped.class,
      description = "With --limit, keep the first rows in this order, as in 'score DESC, id'.")
  List<String> keys = new ArrayList<>();

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "Give at most N rows. A table shows all N.")
  @Nullable Long limit;

  @Option(
      names = "--param",
      paramLabel = "NAME=EXPR",
      description = "The value of :NAME, as a constant expression.")
  List<String> parameters = new ArrayList<>();

  @Option(
      names = "--lookup",
      paramLabel = "NAME=FILE",
      description = "A table for lookup('NAME', key): a column of keys, then the values.")
  List<String> lookups = new ArrayList<>();

  @Option(
      names = "--fixed-size-lists",
      description = "Keep a transform of a fixed-size list a fixed-size list.")
  boolean fixedSizeLists;

  /// Takes the next argument even if it looks like a flag, as `-h` does.
  static class AsTyped implements IParameterConsumer {
    @Override
    @SuppressWarnings("JdkObsolete") // The stack is picocli's.
    public void consumeParameters(Stack<String> arguments, ArgSpec flag, CommandSpec command) {
      if (arguments.isEmpty()) {
        throw new ParameterException(
            command.commandLine(), ((OptionSpec) flag).longestName() + " needs a value");
      }
      List<Object> values = new ArrayList<>(flag.<List<?>>getValue());
      values.add(convert(arguments.pop(), command));
      flag.setValue(values);
    }

    Object convert(String argument, CommandSpec command) {
      return argument;
    }
  }

  static final class InPlace extends AsTyped {
    @Override
    Object convert(String argument, CommandSpec command) {
      return new Saved(
          Path.of(argument), command.findOption("--select").<List<?>>getValue().size());
    }
  }

  boolean isEmpty() {
    return expressions.isEmpty()
        && files.isEmpty()
        && conditions.isEmpty()
        && keys.isEmpty()
        && limit == null
        && parameters.isEmpty()
        && lookups.isEmpty();
  }

  /// For a verb that has no output to cut short.
  Request wholeRequest(Options engine) {
    if (limit != null && keys.isEmpty()) {
      throw Failure.usage("Here --limit goes only with --order-by.");
    }
    return request(engine);
  }

  /// Checks the syntax too, so that a slip is reported before any input is scanned.
  Request request(Options engine) {
    if (conditions.size() > 1) {
      throw Failure.usage("--where was given twice. Join the conditions with AND.");
    }
    List<String> select = select();
    Options options = engine.withFixedSizeLists(fixedSizeLists);
    Failure.blamingCommand(
        () ->
            Stacks.deep(
                () -> {
                  select.forEach(Parser::selectList);
                  conditions.forEach(Parser::expression);
                  return select;
                }));
    if (!conditions.isEmpty()) {
      options = options.withFilter(conditions.getFirst());
    }
    Resolver resolver = new Resolver(options.ansi(), options.timeZone());
    Map<String, Literal> values = new LinkedHashMap<>();
    for (String parameter : parameters) {
      int equals = parameter.indexOf('=');
      String name = parameter.substring(0, Math.max(equals, 0)).strip().replaceFirst("^:", "");
      if (name.isEmpty()) {
        throw Failure.usage("--param takes NAME=EXPR, not '" + parameter + "'.");
      }
      if (values.containsKey(name)) {
        throw Failure.usage("--param gives " + name + " twice.");
      }
      values.put(name, constant(name, parameter.substring(equals + 1), resolver));
    }
    return new Request(select, options, values).withTop(keys, limit);
  }

  /// The shell takes one pair of quotes away, so a string or a date often arrives with none.
  private static Literal constant(String name, String text, Resolver resolver) {
    if (text.strip().matches("\\d{4}-\\d\\d?-\\d\\d?")) {
      throw Failure.usage(
          "In --param, %s would be a subtraction.\n  hint: a date is written --param \"%s=DATE '%s'\"."
              .formatted(text, name, text));
    }
    try {
      return Failure.blamingCommand(() -> resolver.constant(text));
    } catch (Failure failure) {
      boolean isBareText =
          failure.getCause() instanceof SqlException cause
              && cause.condition().matches("UNRESOLVED_COLUMN.*|PARSE_.*|INVALID_IDENTIFIER")
              && text.matches("[^'\"(\\[]*");
      throw isBareText
          ? Failure.usage(
              "--param takes an expression, and '%s' is no constant.\n  hint: a string is written --param \"%s='%s'\"."
                  .formatted(text, name, text.replace("\\", "\\\\\\\\")))
          : failure;
    }
  }

  /// The outputs in the order of their flags.
  private List<String> select() {
    List<String> select = new ArrayList<>(expressions);
    for (Saved saved : files.reversed()) {
      select.addAll(saved.position(), SelectFile.read(saved.file()));
    }
    if (select.isEmpty()) {
      throw Failure.usage("Give --select an expression, or '*' for all the columns.");
    }
    return select;
  }
}
