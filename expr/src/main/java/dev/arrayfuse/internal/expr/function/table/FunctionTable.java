package dev.arrayfuse.internal.expr.function.table;

import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.function.table.Definition.Built;
import dev.arrayfuse.internal.expr.function.table.Definition.Scalar;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/// The function table while each family of functions adds its entries.
public final class FunctionTable {
  public final Map<String, Definition> byName = new LinkedHashMap<>();
  public final Map<String, Definition> syntax = new HashMap<>();
  public final Map<String, CallRule> temporalForms = new HashMap<>();

  /// A function that is null where an argument is.
  public static Scalar scalar(String usage, Signature signature, Class<?> owner, String method) {
    return new Scalar(usage, signature, owner, method, NullRule.PROPAGATE, null, null);
  }

  public static Scalar function(
      String usage, Class<?> owner, String method, Returns returns, Takes... parameters) {
    return scalar(usage, Signature.of(returns, parameters), owner, method);
  }

  /// A method of `count` arguments that is in no entry, for a [CallRule] to call with
  /// [CallBuilder#link].
  ///
  /// @param count [Signature#UNBOUNDED] if it takes them as one array
  public static Scalar method(Class<?> owner, String method, int count) {
    return scalar(method, Signature.unchecked(count), owner, method);
  }

  /// Adds a function under each of its synonyms, which spaces separate.
  public void add(String names, Definition definition) {
    for (String name : names.split(" ", -1)) {
      if (byName.put(name, definition) != null) {
        throw new IllegalStateException("Two functions are named " + name);
      }
    }
  }

  public void add(String names, String usage, int minimum, int maximum, CallRule rule) {
    add(names, new Built(usage, minimum, maximum, rule));
  }

  /// A rule for syntax that is not a function, such as `LIKE ANY`. The manual does not list it.
  public void addSyntax(String name, CallRule rule) {
    syntax.put(name, new Built(name, 1, Signature.UNBOUNDED, rule));
  }

  /// What a [Scalar] such as `+` means instead when an argument is a date, a timestamp or an
  /// interval.
  public void addTemporalForm(String names, CallRule rule) {
    for (String name : names.split(" ", -1)) {
      temporalForms.put(name, rule);
    }
  }
}
