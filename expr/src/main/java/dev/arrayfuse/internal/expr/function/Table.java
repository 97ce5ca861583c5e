package dev.arrayfuse.internal.expr.function;

import dev.arrayfuse.internal.expr.function.Definition.Built;
import dev.arrayfuse.internal.expr.function.Definition.Scalar;
import dev.arrayfuse.internal.expr.function.Signature.Returns;
import dev.arrayfuse.internal.expr.function.Signature.Takes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/// The function table while each family of functions adds its entries.
final class Table {
  final Map<String, Definition> byName = new LinkedHashMap<>();
  final Map<String, Definition> syntax = new HashMap<>();
  final Map<String, Rule> temporalForms = new HashMap<>();

  /// A function that is null where an argument is.
  static Scalar scalar(String usage, Signature signature, Class<?> owner, String method) {
    return new Scalar(usage, signature, owner, method, NullRule.PROPAGATE, null, null);
  }

  static Scalar function(
      String usage, Class<?> owner, String method, Returns returns, Takes... parameters) {
    return scalar(usage, Signature.of(returns, parameters), owner, method);
  }

  /// A method of `count` arguments that is in no entry, for a [Rule] to call with [Builder#link].
  ///
  /// @param count [Signature#UNBOUNDED] if it takes them as one array
  static Scalar method(Class<?> owner, String method, int count) {
    return scalar(method, Signature.unchecked(count), owner, method);
  }

  /// @param names synonyms, separated by spaces
  void add(String names, Definition definition) {
    for (String name : names.split(" ", -1)) {
      if (byName.put(name, definition) != null) {
        throw new IllegalStateException("Two functions are named " + name);
      }
    }
  }

  void add(String names, String usage, int minimum, int maximum, Rule rule) {
    add(names, new Built(usage, minimum, maximum, rule));
  }

  /// A rule for syntax that is not a function, such as `LIKE ANY`. The manual does not list it.
  void addSyntax(String name, Rule rule) {
    syntax.put(name, new Built(name, 1, Signature.UNBOUNDED, rule));
  }

  /// What a [Scalar] such as `+` means instead when an argument is a date, a timestamp or an
  /// interval.
  void addTemporalForm(String names, Rule rule) {
    for (String name : names.split(" ", -1)) {
      temporalForms.put(name, rule);
    }
  }
}
