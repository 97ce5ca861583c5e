package dev.arrayfuse.internal.expr.function.logic;

import static dev.arrayfuse.internal.expr.function.table.CallRules.string;
import static dev.arrayfuse.internal.expr.function.table.Conditions.USER_RAISED_EXCEPTION;
import static dev.arrayfuse.internal.expr.function.table.Signature.UNBOUNDED;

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
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;

/// The functions on values of any type that build a struct, raise an error or are shorthands.
public enum ValueFunctions implements CallRule {
  STRUCT,
  NAMED_STRUCT,
  EQUAL_NULL,
  NULLIFZERO,
  ZEROIFNULL,
  TYPEOF,
  ASSERT_TRUE,
  RAISE_ERROR;

  public static void addTo(FunctionTable table) {
    table.add("struct", "struct(x[ AS name], ...)", 0, UNBOUNDED, STRUCT);
    table.add("named_struct", "named_struct(name, x, ...)", 0, UNBOUNDED, NAMED_STRUCT);
    table.add("equal_null", "equal_null(x, y)", 2, 2, EQUAL_NULL);
    table.add("nullifzero", "nullifzero(x)", 1, 1, NULLIFZERO);
    table.add("zeroifnull", "zeroifnull(x)", 1, 1, ZEROIFNULL);
    table.add("typeof", "typeof(x)", 1, 1, TYPEOF);
    table.add("assert_true", "assert_true(p[, message])", 1, 2, ASSERT_TRUE);
    table.add("raise_error", "raise_error(message)", 1, 1, RAISE_ERROR);
    for (String name :
        "boolean tinyint smallint int bigint float double string binary date timestamp"
            .split(" ", -1)) {
      table.add(
          name, new Conversion(name.concat("(x)"), Simple.valueOf(name.toUpperCase(Locale.ROOT))));
    }
    table.add("decimal", new Conversion("decimal(x)", new DataType.Decimal(10, 0)));
  }

  @Override
  public Expr build(CallBuilder call, List<Expr> arguments) {
    return switch (this) {
      case STRUCT -> {
        List<String> names = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
          names.add(Objects.requireNonNullElse(call.argumentName(i), "col" + (i + 1)));
        }
        yield call.struct(names, arguments);
      }
      case NAMED_STRUCT -> namedStruct(call, arguments);
      case EQUAL_NULL -> call.call("<=>", arguments.getFirst(), arguments.getLast());
      case NULLIFZERO -> call.call("nullif", arguments.getFirst(), CallRules.integer(0));
      case ZEROIFNULL -> call.call("coalesce", arguments.getFirst(), CallRules.integer(0));
      case TYPEOF -> string(catalogName(arguments.getFirst().type()));
      case ASSERT_TRUE -> {
        Expr message =
            arguments.size() == 1 ? string("The assertion is not true.") : arguments.getLast();
        Expr holds = call.exactly(Takes.BOOLEAN, 0, arguments.getFirst());
        yield call.call(
            "if", holds, new Literal(null, Simple.VOID), call.call("raise_error", message));
      }
      case RAISE_ERROR ->
          call.raise(
              USER_RAISED_EXCEPTION, call.to(Takes.STRING, 0, arguments.getFirst()), Simple.VOID);
    };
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
