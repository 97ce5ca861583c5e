package dev.arrayfuse.internal.parity;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.internal.parity.random.Literals;
import dev.arrayfuse.internal.parity.random.Recipe;
import dev.arrayfuse.internal.parity.trial.Trial;
import dev.arrayfuse.internal.runtime.bind.JavaValues;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Writes the `arrayfuse parity` commands that repeat a trial, for a POSIX shell.
final class Commands {
  private static final Pattern PLAIN = Pattern.compile("[\\w./:=+@-]+");

  private Commands() {}

  static String of(Recipe recipe, int projection, Backend backend) {
    return "arrayfuse parity --seed %s --expressions %s --per-projection %s%s%s --projection %s%s"
        .formatted(
            recipe.seed(),
            recipe.expressions(),
            recipe.perProjection(),
            recipe.failing() ? " --failing" : "",
            recipe.numbersOnly() ? " --numbers-only" : "",
            projection,
            backendFlag(backend));
  }

  static String of(List<String> inputArguments, Trial trial, Backend backend) {
    List<String> words = new ArrayList<>(inputArguments);
    trial.select().forEach(entry -> words.addAll(List.of("--select", entry)));
    words.addAll(settingWords(trial));
    return "arrayfuse parity " + join(words) + backendFlag(backend);
  }

  static String settings(Trial trial) {
    return join(settingWords(trial));
  }

  private static String backendFlag(Backend backend) {
    return backend == Backend.REFERENCE
        ? ""
        : " --backend " + backend.name().toLowerCase(Locale.ROOT);
  }

  private static List<String> settingWords(Trial trial) {
    Options options = trial.options();
    List<String> words = new ArrayList<>();
    options.filter().ifPresent(filter -> words.addAll(List.of("--where", filter)));
    options
        .topKeys()
        .ifPresent(
            keys ->
                words.addAll(
                    List.of("--order-by", keys, "--limit", Long.toString(options.topRows()))));
    String text = String.join(" ", words) + " " + String.join(" ", trial.select());
    options
        .parameters()
        .forEach(
            (name, type) -> {
              if (text.toLowerCase(Locale.ROOT).contains(name.toLowerCase(Locale.ROOT))) {
                Field parameter = new Field(name, Ddl.type(type));
                Object value = JavaValues.boxed(trial.parameters().get(name), parameter);
                words.addAll(List.of("--param", name + "=" + Literals.of(parameter.type(), value)));
              }
            });
    if (!options.ansi()) {
      words.add("--no-ansi");
    }
    if (!options.timeZone().equals(ZoneOffset.UTC)) {
      words.addAll(List.of("--time-zone", options.timeZone().getId()));
    }
    if (options.minGroup() != Options.defaults().minGroup()) {
      words.addAll(List.of("--min-group", Integer.toString(options.minGroup())));
    }
    if (options.fixedSizeLists()) {
      words.add("--fixed-size-lists");
    }
    if (!options.fallback()) {
      words.add("--no-fallback");
    }
    words.addAll(List.of("--workers", Integer.toString(options.workers())));
    return words;
  }

  private static String join(List<String> words) {
    return words.stream()
        .map(word -> PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }
}
