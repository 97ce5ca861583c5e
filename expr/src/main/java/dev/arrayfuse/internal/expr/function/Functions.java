package dev.arrayfuse.internal.expr.function;

import static dev.arrayfuse.internal.expr.NullRule.ACCEPT;
import static dev.arrayfuse.internal.expr.function.table.FunctionTable.scalar;

import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.function.cast.Casts;
import dev.arrayfuse.internal.expr.function.collection.ArrayFunctions;
import dev.arrayfuse.internal.expr.function.collection.LambdaFunctions;
import dev.arrayfuse.internal.expr.function.collection.LookupFunctions;
import dev.arrayfuse.internal.expr.function.collection.MapFunctions;
import dev.arrayfuse.internal.expr.function.collection.VectorFunctions;
import dev.arrayfuse.internal.expr.function.hash.HashFunctions;
import dev.arrayfuse.internal.expr.function.logic.FailingCalls;
import dev.arrayfuse.internal.expr.function.logic.LogicFunctions;
import dev.arrayfuse.internal.expr.function.logic.ValueFunctions;
import dev.arrayfuse.internal.expr.function.number.MathFunctions;
import dev.arrayfuse.internal.expr.function.number.Operators;
import dev.arrayfuse.internal.expr.function.number.Randoms;
import dev.arrayfuse.internal.expr.function.table.CallRule;
import dev.arrayfuse.internal.expr.function.table.Definition;
import dev.arrayfuse.internal.expr.function.table.Definition.Scalar;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.function.text.StringFunctions;
import dev.arrayfuse.internal.expr.function.time.DateFunctions;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The function table. Operators are in it under their symbols.
public final class Functions {
  /// `CAST`, which has its own syntax. The resolver gives it its result type and its mode.
  public static final Scalar CAST =
      scalar("CAST(x AS type)", Signature.of(Returns.FIRST, Takes.ANY), Casts.class, "cast")
          .lowersTo(Intrinsic.CAST);

  /// Fails with a condition and a message.
  public static final Scalar RAISE =
      FunctionTable.method(FailingCalls.class, "raise", 2).nulls(ACCEPT);

  private static final FunctionTable TABLE = new FunctionTable();

  static {
    Operators.addTo(TABLE);
    MathFunctions.addTo(TABLE);
    LogicFunctions.addTo(TABLE);
    ValueFunctions.addTo(TABLE);
    LambdaFunctions.addTo(TABLE);
    ArrayFunctions.addTo(TABLE);
    MapFunctions.addTo(TABLE);
    StringFunctions.addTo(TABLE);
    DateFunctions.addTo(TABLE);
    VectorFunctions.addTo(TABLE);
    HashFunctions.addTo(TABLE);
    LookupFunctions.addTo(TABLE);
    Randoms.addTo(TABLE);
  }

  private Functions() {}

  /// Looks a function up by its name in lower case.
  public static @Nullable Definition find(String name) {
    return TABLE.byName.getOrDefault(name, TABLE.syntax.get(name));
  }

  /// What a function means instead when an argument is a date, a timestamp or an interval.
  public static @Nullable CallRule temporalForm(String name) {
    return TABLE.temporalForms.get(name);
  }

  /// Every function by name. Synonyms share one definition.
  public static Map<String, Definition> all() {
    return Collections.unmodifiableMap(TABLE.byName);
  }
}
