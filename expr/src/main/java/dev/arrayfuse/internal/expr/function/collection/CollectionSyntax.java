package dev.arrayfuse.internal.expr.function.collection;

import static dev.arrayfuse.internal.expr.function.table.Implementation.method;

import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;

/// The methods on arrays and structs that stand for syntax, or that other functions are made of.
public final class CollectionSyntax {
  /// That of [#SUBSCRIPT].
  public static final Signature INDEXING = Returns.ELEMENT.from(Takes.ARRAY, Takes.INT);

  /// `a[i]`.
  public static final Implementation SUBSCRIPT = method(Lists::item).lowersTo(Intrinsic.ARRAY_ITEM);

  public static final Implementation ELEMENT_AT =
      method(Lists::elementAt).lowersTo(Intrinsic.ELEMENT_AT);
  public static final Implementation ZIP = method(Structs::zip).lowersTo(Intrinsic.ZIP);
  public static final Implementation FIELD = method(Structs::field).lowersTo(Intrinsic.FIELD);
  public static final Implementation RETYPE = method(Structs::retype).lowersTo(Intrinsic.RETYPE);
  public static final Implementation STRUCT =
      method(Lists::of).nulls(NullRule.ACCEPT).lowersTo(Intrinsic.STRUCT);

  /// `array_sort` without a comparator.
  public static final Implementation SORT_NULLS_LAST =
      method(Splices::sortNullsLast).lowersTo(Intrinsic.SORT_NULLS_LAST);

  /// Sorts floats that are not null, with `-0.0` before `0.0`.
  public static final Implementation SORT_ZEROS_APART = method(Lists::sortZerosApart);

  private CollectionSyntax() {}
}
