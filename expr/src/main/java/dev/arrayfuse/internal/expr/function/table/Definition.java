package dev.arrayfuse.internal.expr.function.table;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Mode;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A function's one entry in the table. The resolver, the reference, `arrayfuse functions`, the
/// parity generator and the Spark plugin all read it. It changes only while its family is added.
public final class Definition {
  /// What a call becomes.
  public sealed interface Body
      permits Implementation, CallRule, Form, Iteration, Conversion, Generator {}

  /// A function that the resolver rewrites in terms of others, most often because it does not
  /// evaluate all of its arguments.
  public enum Form implements Body {
    AND,
    OR,
    IN,
    BETWEEN,
    IF,
    COALESCE,
    NVL2,
    NULLIF,
    NANVL,
    IS_NOT_NULL,
    POSITIVE
  }

  /// A function that takes lambdas.
  public enum Iteration implements Body {
    TRANSFORM,
    FILTER,
    EXISTS,
    FORALL,
    AGGREGATE,
    SORT,
    ZIP_WITH,
    MAP_FILTER,
    TRANSFORM_KEYS,
    TRANSFORM_VALUES,
    MAP_ZIP_WITH
  }

  /// A function that gives rows: one for each element of the array or map that its rule builds.
  ///
  /// @param inlines whether the fields of an array's structs are columns of their own
  public record Generator(CallRule array, boolean hasPosition, boolean inlines, boolean isOuter)
      implements Body {}

  /// A type's name as a cast.
  public record Conversion(DataType type) implements Body {}

  private final List<String> names;
  private final String usage;
  private final Signature signature;
  private final Body body;
  private Set<Trait> traits = Set.of();
  private List<String> sparkClasses = List.of();
  private @Nullable Mode mode;
  private @Nullable CallRule temporalForm;

  public Definition(List<String> names, String usage, Signature signature, Body body) {
    this.names = names;
    this.usage = usage;
    this.signature = signature;
    this.body = body;
  }

  /// The name that [#usage] shows, then its synonyms.
  public List<String> names() {
    return names;
  }

  /// How a call is written, for error hints and the manual.
  public String usage() {
    return usage;
  }

  /// The resolver coerces an [Implementation]'s arguments to it. Any other body coerces its own.
  public Signature signature() {
    return signature;
  }

  public Body body() {
    return body;
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public Definition with(Trait... all) {
    traits = Set.of(all);
    return this;
  }

  public List<String> sparkClasses() {
    return sparkClasses;
  }

  /// Names what stands for it in Spark's optimized plans, beside the class that Spark registers
  /// under its name: a class of Catalyst's, or `Class.method` for a method that Catalyst invokes.
  public Definition inSpark(String... classes) {
    sparkClasses = List.of(classes);
    return this;
  }

  public Mode modeIn(Mode session) {
    return mode == null ? session : mode;
  }

  /// Gives it a mode that does not follow the session's.
  public Definition always(Mode fixed) {
    mode = fixed;
    return this;
  }

  public @Nullable CallRule temporalForm() {
    return temporalForm;
  }

  /// Says what it means instead when an argument is a date, a timestamp or an interval.
  public Definition onTemporals(CallRule rule) {
    temporalForm = rule;
    return this;
  }
}
