package dev.arrayfuse.internal.expr.function.table;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.Overload;
import org.jspecify.annotations.Nullable;

/// An entry of the function table.
public sealed interface Definition {
  /// How a call is written, for error hints and the manual.
  public String usage();

  /// The fewest arguments that it takes.
  public int minimum();

  /// The most, or [Signature#UNBOUNDED].
  public int maximum();

  /// A function that a static Java method computes.
  ///
  /// @param owner the class of the methods named `method`, which [Linker] chooses among
  /// @param mode its mode, if that does not follow the session's
  public record Scalar(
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

    public Scalar nulls(NullRule rule) {
      return new Scalar(usage, signature, owner, method, rule, mode, intrinsic);
    }

    public Scalar writtenAs(String other) {
      return new Scalar(other, signature, owner, method, nullRule, mode, intrinsic);
    }

    public Scalar always(Mode fixed) {
      return new Scalar(usage, signature, owner, method, nullRule, fixed, intrinsic);
    }

    public Scalar lowersTo(Intrinsic lowering) {
      return new Scalar(usage, signature, owner, method, nullRule, mode, lowering);
    }
  }

  /// A function that the resolver rewrites in terms of others, most often because it does not
  /// evaluate all of its arguments.
  public record Rewritten(String usage, int minimum, int maximum, Form form)
      implements Definition {}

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

  /// A function whose call a [CallRule] types or rewrites.
  public record Built(String usage, int minimum, int maximum, CallRule rule)
      implements Definition {}

  /// A function that takes lambdas.
  public record OverElements(String usage, int minimum, int maximum, Iteration iteration)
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
  public record Conversion(String usage, DataType type) implements Definition {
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
