package dev.arrayfuse.internal.expr.function.text;

import static dev.arrayfuse.internal.expr.function.table.CallRules.integer;
import static dev.arrayfuse.internal.expr.function.table.CallRules.optional;
import static dev.arrayfuse.internal.expr.function.table.Conditions.NON_FOLDABLE_INPUT;
import static dev.arrayfuse.internal.expr.function.table.FunctionTable.function;
import static dev.arrayfuse.internal.expr.function.table.FunctionTable.method;
import static dev.arrayfuse.internal.expr.function.table.FunctionTable.scalar;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.INT;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING_OR_BINARY;
import static dev.arrayfuse.internal.expr.function.table.Signature.UNBOUNDED;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
import dev.arrayfuse.internal.expr.function.table.CallRule;
import dev.arrayfuse.internal.expr.function.table.CallRules;
import dev.arrayfuse.internal.expr.function.table.Definition.Scalar;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import java.util.ArrayList;
import java.util.List;

/// The table's entries for strings.
public final class StringFunctions {
  private static final DataType STRINGS = new Array(Simple.STRING);

  private StringFunctions() {}

  public static void addTo(FunctionTable table) {
    measuring(table);
    cutting(table);
    building(table);
    Likes.addTo(table);
    regexes(table);
  }

  private static void measuring(FunctionTable table) {
    Class<?> owner = Substrings.class;
    table.add(
        "length len char_length character_length", "length(s)", 1, 1, StringFunctions::length);
    table.add(
        "octet_length",
        function("octet_length(s)", owner, "octetLength", Returns.INT, STRING_OR_BINARY)
            .lowersTo(Intrinsic.OCTET_LENGTH));
    table.add(
        "bit_length", function("bit_length(s)", owner, "bitLength", Returns.INT, STRING_OR_BINARY));
    table.add("contains", test("contains(s, part)", "contains", Intrinsic.CONTAINS));
    table.add("startswith", test("startswith(s, prefix)", "startsWith", Intrinsic.STARTS_WITH));
    table.add("endswith", test("endswith(s, suffix)", "endsWith", Intrinsic.ENDS_WITH));
    Signature instr = Signature.of(Returns.INT, STRING, STRING, INT, INT).atLeast(2);
    table.add(
        "instr",
        scalar("instr(s, part[, start[, occurrence]])", instr, owner, "instr")
            .lowersTo(Intrinsic.INSTR));
    table.add("locate position", "locate(part, s[, start])", 2, 3, StringFunctions::locate);
    table.add("ascii", function("ascii(s)", owner, "ascii", Returns.INT, STRING));
  }

  private static void cutting(FunctionTable table) {
    Class<?> owner = Substrings.class;
    Signature substring = Signature.of(Returns.FIRST, STRING_OR_BINARY, INT, INT).atLeast(2);
    table.add(
        "substring substr",
        scalar("substring(s, start[, length])", substring, owner, "substring")
            .lowersTo(Intrinsic.SUBSTRING));
    table.add(
        "left",
        function("left(s, length)", owner, "left", Returns.FIRST, STRING_OR_BINARY, INT)
            .lowersTo(Intrinsic.LEFT));
    table.add("right", function("right(s, length)", owner, "right", Returns.STRING, STRING, INT));
    Signature part = Signature.of(Returns.STRING, STRING, STRING, INT);
    table.add(
        "substring_index",
        scalar("substring_index(s, delimiter, count)", part, owner, "substringIndex"));
    table.add("split_part", scalar("split_part(s, delimiter, position)", part, owner, "splitPart"));
    String usage = "trim([[BOTH | LEADING | TRAILING] [characters] FROM] s)";
    table.add("trim", usage, 1, 2, trimming("trim"));
    table.add("ltrim", "ltrim([characters,] s)", 1, 2, trimming("trimStart"));
    table.add("rtrim", "rtrim([characters,] s)", 1, 2, trimming("trimEnd"));
    Signature trim = Signature.of(Returns.STRING, STRING, STRING).atLeast(1);
    table.add(
        "btrim", scalar("btrim(s[, characters])", trim, owner, "trim").lowersTo(Intrinsic.TRIM));
  }

  private static void building(FunctionTable table) {
    Class<?> owner = Strings.class;
    table.add(
        "upper ucase",
        function("upper(s)", Letters.class, "upper", Returns.STRING, STRING)
            .lowersTo(Intrinsic.UPPER));
    table.add(
        "lower lcase",
        function("lower(s)", Letters.class, "lower", Returns.STRING, STRING)
            .lowersTo(Intrinsic.LOWER));
    table.add("initcap", function("initcap(s)", Letters.class, "initcap", Returns.STRING, STRING));
    table.add("concat_ws", "concat_ws(separator, s, ...)", 1, UNBOUNDED, StringFunctions::concatWs);
    table.add("lpad", "lpad(s, length[, padding])", 2, 3, StringFunctions::pad);
    table.add("rpad", "rpad(s, length[, padding])", 2, 3, StringFunctions::pad);
    table.add(
        "repeat",
        function("repeat(s, times)", owner, "repeat", Returns.STRING, STRING, INT)
            .lowersTo(Intrinsic.GUARDED));
    table.add(
        "space",
        function("space(count)", owner, "space", Returns.STRING, INT).lowersTo(Intrinsic.GUARDED));
    Signature three = Signature.of(Returns.STRING, STRING, STRING, STRING);
    table.add(
        "replace", scalar("replace(s, part[, replacement])", three.atLeast(2), owner, "replace"));
    table.add("translate", scalar("translate(s, from, to)", three, owner, "translate"));
    table.add("chr char", function("chr(code)", owner, "chr", Returns.STRING, Takes.BIGINT));
  }

  private static void regexes(FunctionTable table) {
    Class<?> owner = Regexes.class;
    table.add(
        "rlike regexp regexp_like",
        function("s RLIKE regex", owner, "matches", Returns.BOOLEAN, STRING, STRING)
            .lowersTo(Intrinsic.RLIKE));
    table.add(
        "regexp_count",
        function("regexp_count(s, regex)", owner, "count", Returns.INT, STRING, STRING));
    table.add(
        "regexp_extract",
        "regexp_extract(s, regex[, group])",
        2,
        3,
        matching("extract", Simple.STRING, 1));
    table.add(
        "regexp_extract_all",
        "regexp_extract_all(s, regex[, group])",
        2,
        3,
        matching("extractAll", STRINGS, 1));
    table.add("regexp_substr", "regexp_substr(s, regex)", 2, 2, StringFunctions::regexpSubstr);
    table.add(
        "regexp_replace",
        "regexp_replace(s, regex, replacement[, start])",
        3,
        4,
        StringFunctions::regexpReplace);
    table.add("split", "split(s, regex[, limit])", 2, 3, matching("split", STRINGS, -1));
  }

  private static Scalar test(String usage, String method, Intrinsic intrinsic) {
    return function(
            usage, Substrings.class, method, Returns.BOOLEAN, STRING_OR_BINARY, STRING_OR_BINARY)
        .lowersTo(intrinsic);
  }

  private static Expr length(CallBuilder call, List<Expr> arguments) {
    Expr text = call.to(STRING_OR_BINARY, 0, arguments.getFirst());
    return text.type() == Simple.BINARY
        ? call.call("octet_length", text)
        : call.link(
            method(Substrings.class, "length", 1).lowersTo(Intrinsic.LENGTH), Simple.INT, text);
  }

  /// A null start gives 0, whatever the strings are.
  private static Expr locate(CallBuilder call, List<Expr> arguments) {
    List<Expr> texts = CallRules.coerce(call, arguments.subList(0, 2), STRING);
    Expr start = optional(call, arguments, 2, INT, integer(1));
    Scalar locate = method(Substrings.class, "locate", 3);
    Expr position = call.link(locate, Simple.INT, texts.get(0), texts.get(1), start);
    return call.call("nvl2", start, position, integer(0));
  }

  /// The characters are written first and evaluated last.
  private static CallRule trimming(String method) {
    Scalar plain = method(Substrings.class, method, 2);
    Scalar trim = method.equals("trim") ? plain.lowersTo(Intrinsic.TRIM) : plain;
    return (call, arguments) ->
        call.link(trim, Simple.STRING, CallRules.coerce(call, arguments, STRING).reversed());
  }

  private static Expr concatWs(CallBuilder call, List<Expr> arguments) {
    List<Expr> parts = new ArrayList<>();
    for (Expr argument : arguments) {
      boolean isArray =
          !parts.isEmpty()
              && argument.type() instanceof Array(DataType element)
              && !Types.isNested(element);
      parts.add(isArray ? call.cast(argument, STRINGS) : call.to(STRING, parts.size(), argument));
    }
    Scalar join = method(Strings.class, "concatWs", UNBOUNDED).nulls(NullRule.ACCEPT);
    return call.link(join, Simple.STRING, parts);
  }

  private static Expr pad(CallBuilder call, List<Expr> arguments) {
    boolean isBinary =
        arguments.getFirst().type() == Simple.BINARY
            && (arguments.size() == 2 || arguments.getLast().type() == Simple.BINARY);
    Takes takes = isBinary ? Takes.BINARY : STRING;
    return call.link(
        method(Strings.class, call.name(), 3).lowersTo(Intrinsic.GUARDED),
        takes.preferred(),
        CallRules.coerce(call, arguments, takes, INT, takes));
  }

  /// A function of a string, a regular expression and an `INT` that has a default.
  private static CallRule matching(String method, DataType result, int absent) {
    return (call, arguments) ->
        call.link(
            method(Regexes.class, method, 3),
            result,
            call.to(STRING, 0, arguments.get(0)),
            call.to(STRING, 1, arguments.get(1)),
            optional(call, arguments, 2, INT, integer(absent)));
  }

  private static Expr regexpSubstr(CallBuilder call, List<Expr> arguments) {
    Expr match = call.call("regexp_extract", arguments.get(0), arguments.get(1), integer(0));
    return call.call("nullif", match, CallRules.string(""));
  }

  private static Expr regexpReplace(CallBuilder call, List<Expr> arguments) {
    List<Expr> values = CallRules.coerce(call, arguments.subList(0, 3), STRING);
    Literal start = call.constant(optional(call, arguments, 3, INT, integer(1)));
    if (start == null) {
      throw call.error(NON_FOLDABLE_INPUT, "The start must be a constant.");
    }
    if (start.value() instanceof Integer position && position < 1) {
      throw call.error("DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE", "The start is counted from 1.");
    }
    values.add(start);
    return call.link(method(Regexes.class, "replace", 4), Simple.STRING, values);
  }
}
