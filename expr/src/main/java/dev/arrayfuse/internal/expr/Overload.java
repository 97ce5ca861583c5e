package dev.arrayfuse.internal.expr;

import java.lang.invoke.MethodHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One function at exact argument types, in one mode.
///
/// @param method takes the arguments, then an [Outcome]. Booleans and numbers are unboxed, unless
///   the null rule is `ACCEPT`. A function of any number of arguments takes them as one `Object[]`.
///   In `TRY` mode it is the `ANSI` method, and the caller turns a failure into null.
/// @param intrinsic names the lowering to kernel operations, if the function has one
public record Overload(
    String name,
    List<DataType> parameters,
    DataType result,
    Mode mode,
    NullRule nullRule,
    MethodHandle method,
    @Nullable Intrinsic intrinsic) {
  public Overload {
    parameters = List.copyOf(parameters);
  }
}
