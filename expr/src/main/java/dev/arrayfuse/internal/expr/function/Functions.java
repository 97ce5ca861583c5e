package dev.arrayfuse.internal.expr.function;

import dev.arrayfuse.internal.expr.Overload;
import dev.arrayfuse.internal.expr.function.collection.ArrayFunctions;
import dev.arrayfuse.internal.expr.function.collection.LambdaFunctions;
import dev.arrayfuse.internal.expr.function.collection.LookupFunctions;
import dev.arrayfuse.internal.expr.function.collection.MapFunctions;
import dev.arrayfuse.internal.expr.function.collection.VectorFunctions;
import dev.arrayfuse.internal.expr.function.format.FormatFunctions;
import dev.arrayfuse.internal.expr.function.hash.HashFunctions;
import dev.arrayfuse.internal.expr.function.json.JsonFunctions;
import dev.arrayfuse.internal.expr.function.logic.LogicFunctions;
import dev.arrayfuse.internal.expr.function.logic.ValueFunctions;
import dev.arrayfuse.internal.expr.function.number.Bitwise;
import dev.arrayfuse.internal.expr.function.number.MathFunctions;
import dev.arrayfuse.internal.expr.function.number.Randoms;
import dev.arrayfuse.internal.expr.function.table.Definition;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Trait;
import dev.arrayfuse.internal.expr.function.text.StringFunctions;
import dev.arrayfuse.internal.expr.function.time.DateFunctions;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// The function table. Operators are in it under their symbols.
public final class Functions {
  private static final FunctionTable TABLE = new FunctionTable();

  /// The families that have yet to be added, the commonest first. Java makes a class for each
  /// method that an entry names, so a short run adds only as many as its names need.
  private static final Iterator<Consumer<FunctionTable>> UNADDED =
      List.<Consumer<FunctionTable>>of(
              Operators::addTo,
              LambdaFunctions::addTo,
              ValueFunctions::addTo,
              GeneratorFunctions::addTo,
              LogicFunctions::addTo,
              ArrayFunctions::addTo,
              VectorFunctions::addTo,
              LookupFunctions::addTo,
              MapFunctions::addTo,
              StringFunctions::addTo,
              Bitwise::addTo,
              MathFunctions::addTo,
              DateFunctions::addTo,
              HashFunctions::addTo,
              JsonFunctions::addTo,
              FormatFunctions::addTo,
              Randoms::addTo)
          .iterator();

  private Functions() {}

  /// Looks a function up by its name in lower case.
  public static synchronized @Nullable Definition find(String name) {
    while (!TABLE.byName.containsKey(name)
        && !TABLE.syntax.containsKey(name)
        && UNADDED.hasNext()) {
      UNADDED.next().accept(TABLE);
    }
    return TABLE.byName.getOrDefault(name, TABLE.syntax.get(name));
  }

  private static synchronized FunctionTable whole() {
    UNADDED.forEachRemaining(family -> family.accept(TABLE));
    return TABLE;
  }

  /// As [#find], for a function that must exist.
  public static Definition get(String name) {
    return Objects.requireNonNull(find(name), name);
  }

  /// Whether a call was made for a function that has the trait.
  public static boolean has(Overload overload, Trait trait) {
    Definition function = find(overload.name());
    return function != null && function.has(trait);
  }

  /// Every function, once.
  public static List<Definition> all() {
    return whole().byName.values().stream().distinct().toList();
  }

  /// Every name and synonym.
  public static Set<String> names() {
    return Collections.unmodifiableSet(whole().byName.keySet());
  }
}
