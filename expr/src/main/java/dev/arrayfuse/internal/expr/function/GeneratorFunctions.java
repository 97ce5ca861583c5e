package dev.arrayfuse.internal.expr.function;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.function.json.JsonFunctions;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.Definition.Generator;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// The table's entries for the functions that give rows.
final class GeneratorFunctions {
  private GeneratorFunctions() {}

  static void addTo(FunctionTable table) {
    Signature one = Returns.OTHER.from(Takes.ARRAY);
    for (boolean isOuter : new boolean[] {false, true}) {
      String suffix = isOuter ? "_outer" : "";
      table.add(
          "explode" + suffix,
          "array or map",
          one,
          new Generator(GeneratorFunctions::collection, false, false, isOuter));
      table.add(
          "posexplode" + suffix,
          "array or map",
          one,
          new Generator(GeneratorFunctions::collection, true, false, isOuter));
      table.add(
          "inline" + suffix,
          "structs",
          one,
          new Generator(GeneratorFunctions::structs, false, true, isOuter));
    }
    table.add(
        "stack",
        "rows, x, ...",
        Returns.OTHER.from(Takes.INT.among("2"), Takes.ANY).orMore(),
        new Generator(GeneratorFunctions::stack, false, true, false));
    table.add(
        "json_tuple",
        "json, key, ...",
        Returns.OTHER.from(Takes.STRING, Takes.STRING).orMore(),
        new Generator(GeneratorFunctions::jsonTuple, false, true, false));
  }

  private static Expr collection(CallBuilder call, List<Expr> arguments) {
    Expr value = arguments.getFirst();
    if (!(value.type() instanceof DataType.Array || value.type() instanceof DataType.MapOf)) {
      throw call.wrongInput(0, "an array or a map", value);
    }
    return value;
  }

  private static Expr structs(CallBuilder call, List<Expr> arguments) {
    Expr value = arguments.getFirst();
    if (!(value.type() instanceof DataType.Array(DataType.Struct _))) {
      throw call.wrongInput(0, "an array of structs", value);
    }
    return value;
  }

  /// The values fill one row after another, and nulls the rest.
  private static Expr stack(CallBuilder call, List<Expr> arguments) {
    Object count =
        CallRules.requireConstant(
            call, call.exactly(Takes.INT, 0, arguments.getFirst()), "The number of rows");
    if (!(count instanceof Integer rows) || rows < 1 || rows > Limits.OUTPUTS) {
      throw call.error(
          "DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE",
          "The number of rows must be from 1 to " + Limits.OUTPUTS + ".");
    }
    List<Expr> values = arguments.subList(1, arguments.size());
    DataType[] types = new DataType[Math.ceilDiv(values.size(), rows)];
    Arrays.fill(types, Simple.VOID);
    for (int i = 0; i < values.size(); i++) {
      DataType type = values.get(i).type();
      int column = i % types.length;
      if (types[column] == Simple.VOID) {
        types[column] = type;
      } else if (type != Simple.VOID && !type.equals(types[column])) {
        throw call.error(
            "DATATYPE_MISMATCH.STACK_COLUMN_DIFF_TYPES",
            "Column %d of `stack` has both %s and %s. Cast one to the other."
                .formatted(column, types[column].sql(), type.sql()));
      }
    }
    Expr[] structs = new Expr[rows];
    for (int row = 0; row < rows; row++) {
      List<Expr> fields = new ArrayList<>();
      for (int i = row * types.length; fields.size() < types.length; i++) {
        DataType type = types[fields.size()];
        fields.add(
            i < values.size() ? call.cast(values.get(i), type) : new Expr.Literal(null, type));
      }
      structs[row] = numbered(call, "col", fields);
    }
    return call.call("array", structs);
  }

  private static Expr jsonTuple(CallBuilder call, List<Expr> arguments) {
    if (arguments.stream().anyMatch(argument -> argument.type() != Simple.STRING)) {
      throw call.error(
          "DATATYPE_MISMATCH.NON_STRING_TYPE",
          "All the arguments of `json_tuple` must be strings.");
    }
    return call.call(
        "array",
        numbered(
            call,
            "c",
            arguments.stream()
                .skip(1)
                .map(key -> JsonFunctions.field(call, arguments.getFirst(), key))
                .toList()));
  }

  private static Expr numbered(CallBuilder call, String prefix, List<Expr> fields) {
    return call.struct(
        IntStream.range(0, fields.size()).mapToObj(i -> prefix + i).toList(), fields);
  }
}
