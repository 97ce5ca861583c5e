package dev.arrayfuse.internal.expr.function.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.function.table.PatternCache;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A path of `get_json_object`, and Spark's way to follow it over a [Tape].
record JsonPath(List<Step> steps) {
  /// A key, an index, or with neither, every element.
  record Step(@Nullable Text key, long index) {
    boolean isWildcard() {
      return key == null && index < 0;
    }
  }

  /// How a match is written: a string bare or in quotes, or an array as its elements.
  private enum Style {
    BARE,
    QUOTED,
    FLAT
  }

  private interface Writing {
    boolean to(JsonGenerator out) throws IOException;
  }

  /// Spark's grammar also has `.*` and `['*']`, which match nothing.
  private static final Pattern STEP =
      Pattern.compile(
          "\\G(?:\\.(?!\\*)\\s*+([^.\\[]++)|\\s*+\\['(?!\\*'])\\s*+([^']++)']|\\[(?:\\*|\\s*+(\\d{1,18}))])");

  private static final PatternCache<JsonPath> PATHS = new PatternCache<>(JsonPath::compile);

  static TextView get(TextView tape, Text written, Outcome outcome) {
    JsonPath path = PATHS.compile(written).value();
    int at = path == null ? -1 : path.direct(tape);
    if (at >= 0 && tape.byteAt(at) == Tape.STRING) {
      return outcome.slice(tape, Tape.start(at), Tape.end(tape, at));
    }
    return written(out -> path != null && path.follow(tape, 0, 0, Style.BARE, out), outcome);
  }

  /// A field of `json_tuple`: the last value of that key that is not null.
  static TextView field(TextView tape, TextView name, Outcome outcome) {
    int found = -1;
    for (int key = Tape.start(0);
        tape.byteAt(0) == Tape.OBJECT && key < tape.length();
        key = Tape.end(tape, Tape.end(tape, key))) {
      found =
          Tape.isKey(tape, key, name) && tape.byteAt(Tape.end(tape, key)) != Tape.NULL
              ? Tape.end(tape, key)
              : found;
    }
    int at = found;
    if (at >= 0 && tape.byteAt(at) == Tape.STRING) {
      return outcome.slice(tape, Tape.start(at), Tape.end(tape, at));
    }
    return written(
        out -> at >= 0 && new JsonPath(List.of()).follow(tape, at, 0, Style.BARE, out), outcome);
  }

  private static Text written(Writing writing, Outcome outcome) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = Tape.FACTORY.createGenerator(bytes)) {
      if (!writing.to(out)) {
        outcome.setNull();
      }
    } catch (IOException nestsTooDeeply) {
      outcome.setNull();
    }
    return Text.wrap(bytes.toByteArray());
  }

  /// Where the first key or the index of each step leads, or -1. A string there needs no writer.
  private int direct(TextView tape) {
    int at = 0;
    for (int i = 0; i < steps.size() && at >= 0; i++) {
      Step step = steps.get(i);
      at =
          step.key() != null
              ? member(tape, at, Tape.start(at), step.key())
              : element(tape, at, step.index());
    }
    return at;
  }

  /// The first value with that key from `from` on that is not null, or -1.
  private static int member(TextView tape, int object, int from, Text name) {
    for (int key = from;
        tape.byteAt(object) == Tape.OBJECT && key < Tape.end(tape, object);
        key = Tape.end(tape, Tape.end(tape, key))) {
      if (Tape.isKey(tape, key, name) && tape.byteAt(Tape.end(tape, key)) != Tape.NULL) {
        return Tape.end(tape, key);
      }
    }
    return -1;
  }

  private static int element(TextView tape, int array, long index) {
    if (tape.byteAt(array) != Tape.ARRAY || index < 0) {
      return -1;
    }
    int at = Tape.start(array);
    for (long left = index; left > 0 && at < Tape.end(tape, array); left--) {
      at = Tape.end(tape, at);
    }
    return at < Tape.end(tape, array) ? at : -1;
  }

  /// Writes what the steps from `next` on find in a value, and returns whether that is anything.
  private boolean follow(TextView tape, int at, int next, Style style, JsonGenerator out)
      throws IOException {
    byte tag = tape.byteAt(at);
    if (next == steps.size()) {
      if (tag == Tape.ARRAY && style == Style.FLAT) {
        return each(tape, at, next, style, out) > 0;
      }
      if (tag == Tape.STRING && style == Style.BARE) {
        out.writeRaw(Tape.text(tape, at));
      } else {
        Tape.write(tape, at, out);
      }
      return true;
    }
    Step step = steps.get(next);
    if (step.key() != null) {
      int value = member(tape, at, Tape.start(at), step.key());
      while (value >= 0 && !follow(tape, value, next + 1, style, out)) {
        value = member(tape, at, Tape.end(tape, value), step.key());
      }
      return value >= 0;
    }
    boolean precedesWildcard = next + 1 < steps.size() && steps.get(next + 1).isWildcard();
    if (!step.isWildcard()) {
      int element = element(tape, at, step.index());
      return element >= 0
          && follow(tape, element, next + 1, precedesWildcard ? Style.QUOTED : style, out);
    }
    if (tag != Tape.ARRAY) {
      return false;
    }
    if (precedesWildcard || style == Style.QUOTED) {
      return array(
              tape,
              at,
              precedesWildcard ? next + 2 : next + 1,
              precedesWildcard ? Style.FLAT : style,
              out)
          > 0;
    }
    // A single match stands without its brackets.
    StringWriter text = new StringWriter();
    int matches;
    try (JsonGenerator inner = Tape.FACTORY.createGenerator(text)) {
      matches = array(tape, at, next + 1, style == Style.BARE ? Style.QUOTED : style, inner);
    }
    if (matches > 0) {
      out.writeRawValue(
          matches > 1
              ? text.toString()
              : text.getBuffer().substring(1, text.getBuffer().length() - 1));
    }
    return matches > 0;
  }

  private int array(TextView tape, int at, int next, Style style, JsonGenerator out)
      throws IOException {
    out.writeStartArray();
    int matches = each(tape, at, next, style, out);
    out.writeEndArray();
    return matches;
  }

  private int each(TextView tape, int array, int next, Style style, JsonGenerator out)
      throws IOException {
    int matches = 0;
    for (int at = Tape.start(array); at < Tape.end(tape, array); at = Tape.end(tape, at)) {
      matches += follow(tape, at, next, style, out) ? 1 : 0;
    }
    return matches;
  }

  /// A malformed path is no error, and matches nothing.
  private static PatternCache.Compiled<JsonPath> compile(String path) {
    List<Step> steps = new ArrayList<>();
    String rest = path.startsWith("$") ? path.substring(1) : "?";
    int end = 0;
    for (Matcher step = STEP.matcher(rest); step.find(); end = step.end()) {
      String key = step.group(1) != null ? step.group(1) : step.group(2);
      steps.add(
          new Step(
              key == null ? null : Text.of(key),
              step.group(3) == null ? -1 : Long.parseLong(step.group(3))));
    }
    return rest.substring(end).isBlank()
        ? PatternCache.Compiled.of(new JsonPath(steps))
        : PatternCache.Compiled.refused("", "");
  }
}
