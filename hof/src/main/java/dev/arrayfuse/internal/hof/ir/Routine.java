package dev.arrayfuse.internal.hof.ir;

import java.lang.invoke.MethodHandle;

/// A Java method that the CPU calls a column at a time.
///
/// @param name how `explain` speaks of it
/// @param method takes and returns primitives for booleans and numbers, and objects for `REF`s. It
///   may take an [dev.arrayfuse.internal.expr.Outcome] last. A null that it returns counts as
///   reported.
public record Routine(String name, MethodHandle method) {
  /// The name of those that only make objects or take them apart.
  public static final String BOXING = "a value that is held as an object";
}
