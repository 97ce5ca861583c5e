package dev.arrayfuse.internal.expr.function.logic;

import static dev.arrayfuse.internal.expr.function.table.CallRules.string;
import static dev.arrayfuse.internal.expr.function.table.Conditions.USER_RAISED_EXCEPTION;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.ANY;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.BOOLEAN;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.NUMBER;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.DataType.Struct;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRule;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.Definition.Conversion;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;

/// The functions on values of any type that build a struct, raise an error or are shorthands.
public final class ValueFunctions {
  private ValueFunctions() {}

  public static void addTo(FunctionTable table) {
    Signature one = Returns.OTHER.from(ANY);
    table.add("struct", "x[ AS name], ...", one.atLeast(0).orMore(), ValueFunctions::struct);
    Signature named = Returns.OTHER.from(STRING.among("'f'"), ANY).atLeast(0).orMore();
    table
        .add("named_struct", "name, x, ...", named, ValueFunctions::namedStruct)
        .inSpark("CreateNamedStruct");
    table.add(
        "equal_null",
        "x, y",
        Returns.OTHER.from(ANY, ANY),
        (call, arguments) -> call.call("<=>", arguments.getFirst(), arguments.getLast()));
    table.add("nullifzero", "x", Returns.FIRST.from(NUMBER), withZero("nullif"));
    table.add("zeroifnull", "x", one, withZero("coalesce"));
    table.add(
        "typeof",
        "x",
        Returns.STRING.from(ANY),
        (_, arguments) -> string(catalogName(arguments.getFirst().type())));
    Signature assertion = Returns.OTHER.from(BOOLEAN, STRING).atLeast(1);
    table.add("assert_true", "p[, message]", assertion, ValueFunctions::assertTrue);
    table.add("raise_error", "message", Returns.OTHER.from(STRING), ValueFunctions::raiseError);
    for (Simple type : EnumSet.complementOf(EnumSet.of(Simple.VOID, Simple.TIMESTAMP_NTZ))) {
      table.add(type.sql().toLowerCase(Locale.ROOT), "x", one, new Conversion(type));
    }
    table.add("decimal", "x", one, new Conversion(new DataType.Decimal(10, 0)));
  }

  private static CallRule withZero(String function) {
    return (call, arguments) -> call.call(function, arguments.getFirst(), CallRules.integer(0));
  }

  private static Expr assertTrue(CallBuilder call, List<Expr> arguments) {
    Expr message =
        arguments.size() == 1 ? string("The assertion is not true.") : arguments.getLast();
    Expr holds = call.exactly(BOOLEAN, 0, arguments.getFirst());
    return call.call(
        "if", holds, new Literal(null, Simple.VOID), call.call("raise_error", message));
  }

  private static Expr raiseError(CallBuilder call, List<Expr> arguments) {
    return call.raise(USER_RAISED_EXCEPTION, call.to(STRING, 0, arguments.getFirst()), Simple.VOID);
  }

  private static Expr struct(CallBuilder call, List<Expr> arguments) {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      names.add(Objects.requireNonNullElse(call.argumentName(i), "col" + (i + 1)));
    }
    return call.struct(names, arguments);
  }

  private static Expr namedStruct(CallBuilder call, List<Expr> arguments) {
    if (arguments.size() % 2 != 0) {
      throw call.error(
          "WRONG_NUM_ARGS.WITHOUT_SUGGESTION", "`named_struct` takes a value after each name.");
    }
    List<String> names = new ArrayList<>();
    List<Expr> values = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i += 2) {
      Literal name =
          arguments.get(i).type() == Simple.STRING ? call.constant(arguments.get(i)) : null;
      if (name == null) {
        throw call.error(
            "DATATYPE_MISMATCH.CREATE_NAMED_STRUCT_WITHOUT_FOLDABLE_STRING",
            "The name of a field must be a constant STRING.");
      }
      if (!(name.value() instanceof Text text)) {
        throw call.error(
            "DATATYPE_MISMATCH.UNEXPECTED_NULL", "The name of a field cannot be null.");
      }
      names.add(text.toString());
      values.add(arguments.get(i + 1));
    }
    return call.struct(names, values);
  }

  private static String catalogName(DataType type) {
    return switch (type) {
      case Array(DataType element) -> "array<" + catalogName(element) + ">";
      case MapOf(DataType key, DataType value) ->
          "map<" + catalogName(key) + "," + catalogName(value) + ">";
      case Struct(List<Field> fields) ->
          fields.stream()
              .map(field -> field.name() + ":" + catalogName(field.type()))
              .collect(Collectors.joining(",", "struct<", ">"));
      default -> type.sql().toLowerCase(Locale.ROOT);
    };
  }
}
