package dev.arrayfuse.internal.expr.function.json;

import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Operand;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.function.table.Trait;
import java.util.List;
import java.util.Objects;

/// The table's entries for JSON. All that look into a text go through one [Tape] of it, which the
/// planner shares as it does any expression.
public final class JsonFunctions {
  private static final Operand JSON =
      STRING.like(
          "'{\"a\": {\"b\": [1, 2.50, \"é\"]}, \"c\": \"x\"}'",
          "'[{\"a\": 1}, {\"a\": [[2], null]}, 3]'",
          "'{\"a\": null, \"c\": -0, \"c\": true}'",
          "'{\"a\": 1'",
          "'7'");

  private JsonFunctions() {}

  public static void addTo(FunctionTable table) {
    Operand path =
        STRING.like(
            "'$'",
            "'$.a'",
            "'$.c'",
            "'$.a.b[1]'",
            "'$[*].a'",
            "'$.a.b[*]'",
            "'$[1].a[*][*]'",
            "'a'");
    table
        .add(
            "get_json_object",
            "json, path",
            Returns.STRING.from(JSON, path),
            (call, arguments) ->
                call.link(
                    method(JsonPath::get),
                    Simple.STRING,
                    tape(call, arguments.getFirst()),
                    call.exactly(STRING, 1, arguments.getLast())))
        .with(Trait.KEPT_BESIDE_NULL);
    table
        .add(
            "json_array_length",
            "json",
            Returns.INT.from(JSON),
            (call, arguments) ->
                call.link(method(Tape::arrayLength), Simple.INT, tape(call, arguments.getFirst())))
        .inSpark("JsonExpressionUtils.lengthOfJsonArray");
    table
        .add(
            "json_object_keys",
            "json",
            Returns.STRING_ARRAY.from(JSON),
            (call, arguments) ->
                call.link(
                    method(Tape::keys),
                    new DataType.Array(Simple.STRING),
                    tape(call, arguments.getFirst())))
        .inSpark("JsonExpressionUtils.jsonObjectKeys");
    Operand options = Takes.MAP.among("map('mode', 'PERMISSIVE')");
    table
        .add(
            "from_json",
            "json, schema[, options]",
            Returns.OTHER.from(JSON, STRING.among("'a INT'"), options).atLeast(2),
            JsonFunctions::fromJson)
        .with(Trait.READS_JSON, Trait.USES_TIME_PATTERN);
    table
        .add(
            "to_json",
            "x[, options]",
            Returns.STRING.from(Takes.ARRAY, options).atLeast(1),
            JsonFunctions::toJson)
        .inSpark("StructsToJsonEvaluator.evaluate")
        .with(Trait.WRITES_JSON, Trait.USES_TIME_PATTERN);
  }

  /// One column of `json_tuple`.
  public static Expr field(CallBuilder call, Expr json, Expr name) {
    return call.link(
        method(JsonPath::field), Simple.STRING, tape(call, json), call.exactly(STRING, 1, name));
  }

  private static Expr tape(CallBuilder call, Expr json) {
    return call.as("parsing JSON", Mode.ANSI)
        .link(method(Tape::of), Simple.BINARY, call.exactly(STRING, 0, json));
  }

  private static Expr fromJson(CallBuilder call, List<Expr> arguments) {
    if (arguments.get(1).type() != Simple.STRING
        || !(call.constant(arguments.get(1)) instanceof Literal(Text ddl, _))) {
      throw call.error(
          "INVALID_SCHEMA.NON_STRING_LITERAL",
          "The schema must be a constant string, such as 'a INT, b ARRAY<STRING>'.");
    }
    DataType type = call.schema(ddl.toString());
    if (!Types.isNested(type) || !Types.isComputable(type)) {
      throw call.error(
          "DATATYPE_MISMATCH.INVALID_JSON_SCHEMA",
          "The schema must be a struct, an array or a map, not " + type.sql() + ".");
    }
    if (Types.contains(
        type, part -> part instanceof DataType.MapOf map && map.key() != Simple.STRING)) {
      throw call.error(
          "DATATYPE_MISMATCH.INVALID_JSON_MAP_KEY_TYPE", "The keys of a map in JSON are strings.");
    }
    Literal options = JsonOptions.packed(call, arguments, 2);
    String record = JsonOptions.of((Text) Objects.requireNonNull(options.value())).corruptRecord();
    if (type instanceof DataType.Struct struct
        && struct.fields().stream()
            .anyMatch(field -> field.name().equals(record) && field.type() != Simple.STRING)) {
      throw call.error(
          "INVALID_CORRUPT_RECORD_TYPE",
          "The field `" + record + "` gets the text that is malformed, so it must be a STRING.");
    }
    return call.link(
        method(JsonDecoder::decode), type, call.exactly(STRING, 0, arguments.getFirst()), options);
  }

  /// Spark writes the address of a key that is nested or binary.
  private static Expr toJson(CallBuilder call, List<Expr> arguments) {
    Expr value = arguments.getFirst();
    if (!Types.isNested(value.type())) {
      throw call.error(
          "DATATYPE_MISMATCH.INVALID_JSON_SCHEMA",
          "`to_json` takes a struct, an array or a map, not " + value.type().sql() + ".");
    }
    if (Types.contains(
        value.type(),
        part ->
            part instanceof DataType.MapOf map
                && (Types.isNested(map.key()) || map.key() == Simple.BINARY))) {
      throw call.wrongInput(0, "a value whose maps have no nested or binary keys", value);
    }
    return call.link(
        method(JsonEncoder::encode), Simple.STRING, value, JsonOptions.packed(call, arguments, 1));
  }
}
