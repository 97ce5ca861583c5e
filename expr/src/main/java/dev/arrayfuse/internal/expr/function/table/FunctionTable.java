package dev.arrayfuse.internal.expr.function.table;

import dev.arrayfuse.internal.expr.function.table.Definition.Body;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// The function table while each family of functions adds its entries.
public final class FunctionTable {
  public final Map<String, Definition> byName = new LinkedHashMap<>();
  public final Map<String, Definition> syntax = new HashMap<>();

  /// Adds a function that is written as a call.
  ///
  /// @param names its name and its synonyms, separated by spaces
  /// @param parameters as the manual shows them
  public Definition add(String names, String parameters, Signature signature, Body body) {
    return addWritten(names, names.split(" ", 2)[0] + "(" + parameters + ")", signature, body);
  }

  public Definition add(String names, String parameters, Signature signature, CallRule rule) {
    return add(names, parameters, signature, (Body) rule);
  }

  /// Adds an operator, or a function with several forms.
  public Definition addWritten(String names, String usage, Signature signature, Body body) {
    Definition function = new Definition(List.of(names.split(" ", -1)), usage, signature, body);
    for (String name : function.names()) {
      if (byName.put(name, function) != null) {
        throw new IllegalStateException("Two functions are named " + name);
      }
    }
    return function;
  }

  public Definition addWritten(String names, String usage, Signature signature, CallRule rule) {
    return addWritten(names, usage, signature, (Body) rule);
  }

  /// Adds syntax that is not a function, such as `LIKE ANY`. The manual does not list it.
  public void addSyntax(String name, CallRule rule) {
    syntax.put(
        name, new Definition(List.of(name), name, Returns.OTHER.from(Takes.ANY).orMore(), rule));
  }
}
