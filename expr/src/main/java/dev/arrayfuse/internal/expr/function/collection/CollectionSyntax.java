package dev.arrayfuse.internal.expr.function.collection;

import static dev.arrayfuse.internal.expr.NullRule.ACCEPT;
import static dev.arrayfuse.internal.expr.function.table.FunctionTable.scalar;
import static dev.arrayfuse.internal.expr.function.table.Signature.UNBOUNDED;

import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.function.table.Definition.Scalar;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;

/// The functions on arrays and structs that stand for syntax, or that other functions are made of.
public final class CollectionSyntax {
  /// `a[i]`, which has its own syntax.
  public static final Scalar SUBSCRIPT =
      scalar("a[i]", Signature.of(Returns.ELEMENT, Takes.ARRAY, Takes.INT), Lists.class, "item")
          .lowersTo(Intrinsic.ARRAY_ITEM);

  /// See [Intrinsic#ZIP].
  public static final Scalar ZIP =
      FunctionTable.method(Structs.class, "zip", UNBOUNDED).lowersTo(Intrinsic.ZIP);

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
      FunctionTable.method(Splices.class, "sortNullsLast", 1).lowersTo(Intrinsic.SORT_NULLS_LAST);

  /// Sorts floats that are not null, with `-0.0` before `0.0`.
  public static final Scalar SORT_ZEROS_APART =
      FunctionTable.method(Lists.class, "sortZerosApart", 1);

  /// See [Intrinsic#FIELD].
  public static final Scalar FIELD =
      FunctionTable.method(Structs.class, "field", 2).lowersTo(Intrinsic.FIELD);

  /// See [Intrinsic#RETYPE].
  public static final Scalar RETYPE =
      FunctionTable.method(Structs.class, "retype", 1).lowersTo(Intrinsic.RETYPE);

  /// See [Intrinsic#STRUCT].
  public static final Scalar STRUCT =
      FunctionTable.method(Lists.class, "of", UNBOUNDED).nulls(ACCEPT).lowersTo(Intrinsic.STRUCT);

  private CollectionSyntax() {}
}
