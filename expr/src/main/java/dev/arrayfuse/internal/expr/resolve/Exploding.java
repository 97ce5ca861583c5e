package dev.arrayfuse.internal.expr.resolve;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Variable;
import dev.arrayfuse.internal.expr.Generation;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.Definition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/// One generator of a select list. Until the list is whole, its columns are expressions of an
/// element and its index, so that later outputs and the filter can name them.
///
/// @param array an array, or a map
record Exploding(
    CallBuilder call,
    Expr array,
    boolean isOuter,
    Variable element,
    Variable index,
    List<Column> columns) {
  record Column(String name, Expr expr, Generation.Part part, int ordinal) {}

  static Exploding of(
      CallBuilder call, Definition.Generator function, List<Expr> arguments, List<String> aliases) {
    Expr array = function.array().build(call, arguments);
    Variable element = call.variable(elements(array.type()).element());
    Variable index = call.variable(Simple.INT);
    List<Column> columns = new ArrayList<>();
    if (function.hasPosition()) {
      Expr position = function.isOuter() ? when(hasRows(call, array), index) : index;
      columns.add(new Column("pos", position, Generation.Part.POSITION, 0));
    }
    if (function.inlines() || array.type() instanceof DataType.MapOf) {
      List<DataType.Field> fields = ((DataType.Struct) element.type()).fields();
      for (int i = 0; i < fields.size(); i++) {
        columns.add(
            new Column(fields.get(i).name(), call.field(element, i), Generation.Part.FIELD, i));
      }
    } else {
      columns.add(new Column("col", element, Generation.Part.ELEMENT, 0));
    }
    if (!aliases.isEmpty() && aliases.size() != columns.size()) {
      throw Diagnostics.error(
          "UDTF_ALIAS_NUMBER_MISMATCH",
          call.span(),
          "`%s` gives %d columns here, not %d."
              .formatted(call.name(), columns.size(), aliases.size()),
          "write AS ("
              + columns.stream()
                  .map(column -> new DataType.Field(column.name(), Simple.VOID).quotedName())
                  .collect(Collectors.joining(", "))
              + ").");
    }
    for (int i = 0; i < aliases.size(); i++) {
      Column column = columns.get(i);
      columns.set(i, new Column(aliases.get(i), column.expr(), column.part(), column.ordinal()));
    }
    return new Exploding(call, array, function.isOuter(), element, index, columns);
  }

  static Expr hasRows(CallBuilder call, Expr array) {
    return call.call(">", call.call("size", array), CallRules.integer(0));
  }

  /// The value where the condition is true, and else null.
  static Expr when(Expr condition, Expr value) {
    return new Expr.Case(
        List.of(new Expr.When(condition, value)), new Expr.Literal(null, value.type()));
  }

  /// The array of what `body` is for each of the rows that it gives.
  Expr transform(Expr body) {
    DataType.Array type = elements(array.type());
    Expr all = call.retype(array, type);
    if (isOuter) {
      all =
          new Expr.Case(
              List.of(new Expr.When(hasRows(call, array), all)),
              new Expr.Literal(Collections.singletonList(null), type));
    }
    return new Expr.HigherOrder(
        Expr.HigherOrder.Kind.TRANSFORM,
        List.of(all),
        List.of(new Expr.Lambda(List.of(element, index), body)),
        new DataType.Array(body.type()),
        call.span());
  }

  private static DataType.Array elements(DataType collection) {
    return collection instanceof DataType.MapOf map
        ? Types.entries(map)
        : (DataType.Array) collection;
  }
}
