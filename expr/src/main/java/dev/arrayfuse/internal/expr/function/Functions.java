package dev.arrayfuse.internal.expr.function;

import static dev.arrayfuse.internal.expr.function.NullRule.ACCEPT;
import static dev.arrayfuse.internal.expr.function.Signature.UNBOUNDED;
import static dev.arrayfuse.internal.expr.function.Table.scalar;

import dev.arrayfuse.internal.expr.function.Definition.Scalar;
import dev.arrayfuse.internal.expr.function.Signature.Returns;
import dev.arrayfuse.internal.expr.function.Signature.Takes;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The function table. Operators are in it under their symbols.
public final class Functions {
  /// `CAST`, which has its own syntax. The resolver gives it its result type and its mode.
  public static final Scalar CAST =
      scalar("CAST(x AS type)", Signature.of(Returns.FIRST, Takes.ANY), Casts.class, "cast")
          .lowersTo(Intrinsic.CAST);

  /// `a[i]`, which has its own syntax.
  public static final Scalar SUBSCRIPT =
      scalar("a[i]", Signature.of(Returns.ELEMENT, Takes.ARRAY, Takes.INT), Lists.class, "item")
          .lowersTo(Intrinsic.ARRAY_ITEM);

  /// See [Intrinsic#FIELD].
  public static final Scalar FIELD =
      Table.method(Structs.class, "field", 2).lowersTo(Intrinsic.FIELD);

  /// See [Intrinsic#RETYPE].
  public static final Scalar RETYPE =
      Table.method(Structs.class, "retype", 1).lowersTo(Intrinsic.RETYPE);

  /// See [Intrinsic#ZIP].
  public static final Scalar ZIP =
      Table.method(Structs.class, "zip", UNBOUNDED).lowersTo(Intrinsic.ZIP);

  /// See [Intrinsic#STRUCT].
  public static final Scalar STRUCT =
      Table.method(Lists.class, "of", UNBOUNDED).nulls(ACCEPT).lowersTo(Intrinsic.STRUCT);

  /// `element_at` of an array.
  public static final Scalar ELEMENT_AT =
      scalar(
              "element_at(a, i)",
              Signature.of(Returns.ELEMENT, Takes.ARRAY, Takes.POSITION),
              Lists.class,
              "elementAt")
          .lowersTo(Intrinsic.ELEMENT_AT);

  /// `array_sort` without a comparator.
  public static final Scalar SORT_NULLS_LAST =
      Table.method(Splices.class, "sortNullsLast", 1).lowersTo(Intrinsic.SORT_NULLS_LAST);

  /// Sorts floats that are not null, with `-0.0` before `0.0`.
  public static final Scalar SORT_ZEROS_APART = Table.method(Lists.class, "sortZerosApart", 1);

  /// Fails with a condition and a message.
  public static final Scalar RAISE = Table.method(Failures.class, "raise", 2).nulls(ACCEPT);

  private static final Table TABLE = new Table();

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
    Vectors.addTo(TABLE);
    Hashes.addTo(TABLE);
    Lookups.addTo(TABLE);
    Randoms.addTo(TABLE);
  }

  private Functions() {}

  /// Looks a function up by its name in lower case.
  public static @Nullable Definition find(String name) {
    return TABLE.byName.getOrDefault(name, TABLE.syntax.get(name));
  }

  /// What a function means instead when an argument is a date, a timestamp or an interval.
  public static @Nullable Rule temporalForm(String name) {
    return TABLE.temporalForms.get(name);
  }

  /// Every function by name. Synonyms share one definition.
  public static Map<String, Definition> all() {
    return Collections.unmodifiableMap(TABLE.byName);
  }
}
