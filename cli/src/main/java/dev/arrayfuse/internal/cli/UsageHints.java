package dev.arrayfuse.internal.cli;

import dev.arrayfuse.internal.expr.Diagnostics;
import java.io.File;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/// Words a command line that does not parse, with the change that most likely mends it.
final class UsageHints {
  private static final String LIKE_A_FLAG = "--?[a-zA-Z].*";

  private UsageHints() {}

  /// `--input` takes any number of names, and so also a misspelled flag that follows it.
  static void checkInputs(CommandLine command) {
    OptionSpec input = command.getCommandSpec().findOption("--input");
    for (String name : input == null ? List.<String>of() : input.stringValues()) {
      if (name.matches(LIKE_A_FLAG) && !exists(name)) {
        throw new UnmatchedArgumentException(command, List.of(name));
      }
    }
  }

  static String describe(ParameterException e, List<String> arguments) {
    CommandSpec command = e.getCommandLine().getCommandSpec();
    String text = String.valueOf(e.getMessage());
    String hint = null;
    if (e instanceof UnmatchedArgumentException unmatched) {
      String word = unmatched.getUnmatched().getFirst();
      if (word.matches(LIKE_A_FLAG)) {
        text = "Unknown option '" + word + "'";
        hint = nearest(word.split("=", 2)[0], command.optionsMap().keySet());
      } else if (command.parent() == null) {
        text = "Unknown command '" + word + "'";
        hint = nearest(word, command.subcommands().keySet());
      } else {
        text = "Unexpected argument '" + word + "'";
        hint =
            forStrayWord(word, arguments.subList(0, Math.max(0, arguments.indexOf(word))), command);
      }
    }
    return "%s%s\n  hint: %s"
        .formatted(
            text,
            text.endsWith(".") ? "" : ".",
            hint == null ? "see '" + command.qualifiedName() + " --help'." : hint);
  }

  /// The only name that the word begins, or else the one that it misspells.
  private static @Nullable String nearest(String word, Collection<String> names) {
    String spelled = word.replaceFirst("^-(?=[^-].)", "--");
    List<String> begun = names.stream().filter(name -> name.startsWith(spelled)).toList();
    return begun.size() == 1
        ? "did you mean " + Diagnostics.quote(begun.getFirst()) + "?"
        : Diagnostics.didYouMean(spelled, names);
  }

  private static @Nullable String forStrayWord(
      String word, List<String> before, CommandSpec command) {
    if (command.findOption("--input") == null) {
      return null;
    }
    boolean followsSelect = before.size() > 1 && before.get(before.size() - 2).equals("--select");
    if (followsSelect && exists(word) && exists(before.getLast())) {
      return "the shell has put the names of files in place of a *. Write --select '*'.";
    }
    boolean followsVerb = before.size() == 1;
    return followsVerb || exists(word)
        ? "a file to read is given as `--input " + word + "`."
        : "a value with spaces goes between quotes.";
  }

  private static boolean exists(String name) {
    return new File(name).exists();
  }
}
