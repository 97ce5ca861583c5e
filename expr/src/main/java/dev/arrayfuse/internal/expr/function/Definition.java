package dev.arrayfuse.internal.expr.function;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Mode;
import org.jspecify.annotations.Nullable;

/// An entry of the function table.
public sealed interface Definition {
  /// How a call is written, for error hints and the manual.
  String usage();

  /// The fewest arguments that it takes.
  int minimum();

  /// The most, or [Signature#UNBOUNDED].
  int maximum();

  /// A function that a static Java method computes.
  ///
  /// @param owner the class of the methods named `method`, which [Linker] chooses among
  /// @param mode its mode, if that does not follow the session's
  record Scalar(
      String usage,
      Signature signature,
      Class<?> owner,
      String method,
      NullRule nullRule,
      @Nullable Mode mode,
      @Nullable Intrinsic intrinsic)
      implements Definition {

    @Override
    public int minimum() {
      return signature.minimum();
    }

    @Override
    public int maximum() {
      return signature.maximum();
    }

    /// The function at exact types. The method is looked up here, on first use.
    public Overload link(String name, Site site) {
      return new Overload(
          name,
          site.parameters(),
          site.result(),
          site.mode(),
          nullRule,
          Linker.link(this, site),
          intrinsic);
    }

    Scalar nulls(NullRule rule) {
      return new Scalar(usage, signature, owner, method, rule, mode, intrinsic);
    }

    Scalar writtenAs(String other) {
      return new Scalar(other, signature, owner, method, nullRule, mode, intrinsic);
    }

    Scalar always(Mode fixed) {
      return new Scalar(usage, signature, owner, method, nullRule, fixed, intrinsic);
    }

    Scalar lowersTo(Intrinsic lowering) {
      return new Scalar(usage, signature, owner, method, nullRule, mode, lowering);
    }
  }

  /// A function that the resolver rewrites in terms of others, most often because it does not
  /// evaluate all of its arguments.
  record Rewritten(String usage, int minimum, int maximum, Form form) implements Definition {}

  enum Form {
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

  /// A function whose call a [Rule] types or rewrites.
  record Built(String usage, int minimum, int maximum, Rule rule) implements Definition {}

  /// A function that takes lambdas.
  record OverElements(String usage, int minimum, int maximum, Iteration iteration)
      implements Definition {}

  enum Iteration {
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

  /// A type's name as a cast.
  record Conversion(String usage, DataType type) implements Definition {
    @Override
    public int minimum() {
      return 1;
    }

    @Override
    public int maximum() {
      return 1;
    }
  }
}
