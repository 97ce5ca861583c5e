package dev.arrayfuse.internal.expr.parse;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An expression as written, before its names and types are known.
public sealed interface Ast {
  Span span();

  record Constant(Expr.Literal literal, Span span) implements Ast {}

  record Name(String name, Span span) implements Ast {}

  record Parameter(String name, Span span) implements Ast {}

  /// `*` or `s.*`, as an output or among a function's arguments.
  ///
  /// @param target the path to the struct, or nothing for the columns
  /// @param except the paths to leave out
  record Star(List<Name> target, List<List<Name>> except, Span span) implements Ast {}

  /// `value AS name`, as a field of a struct.
  record Aliased(Ast value, String name, Span span) implements Ast {}

  /// A function or an operator, by its lower-case name in the function table.
  record Call(String name, List<Ast> arguments, Span span) implements Ast {}

  record Cast(Ast value, DataType type, boolean isTry, Span span) implements Ast {}

  /// `base[index]`; `base.field` has the field's name as a string index.
  record Subscript(Ast base, Ast index, Span span) implements Ast {}

  /// A `CASE`.
  ///
  /// @param operand what each `WHEN` value is compared with, in a simple `CASE`
  record Case(@Nullable Ast operand, List<When> branches, @Nullable Ast otherwise, Span span)
      implements Ast {}

  record When(Ast condition, Ast result) {}

  record Lambda(List<Name> parameters, Ast body, Span span) implements Ast {}

  /// One entry of a select list.
  ///
  /// @param span the expression's text, with any parentheses around it
  /// @param aliases several only for a generator
  record Item(Ast value, List<String> aliases, Span span) {
    public @Nullable String alias() {
      return aliases.size() == 1 ? aliases.getFirst() : null;
    }
  }

  /// One entry of an `ORDER BY` list.
  record SortKey(Ast value, Span span, boolean isDescending, boolean hasNullsFirst) {}
}
