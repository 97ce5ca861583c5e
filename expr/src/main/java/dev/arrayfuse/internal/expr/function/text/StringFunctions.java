package dev.arrayfuse.internal.expr.function.text;

import static dev.arrayfuse.internal.expr.function.table.CallRules.COUNT;
import static dev.arrayfuse.internal.expr.function.table.CallRules.integer;
import static dev.arrayfuse.internal.expr.function.table.CallRules.optional;
import static dev.arrayfuse.internal.expr.function.table.Conditions.NON_FOLDABLE_INPUT;
import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.BIGINT;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.BINARY;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.INT;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING_ARRAY;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING_OR_BINARY;
import static dev.arrayfuse.internal.expr.function.table.Trait.KEPT_BESIDE_NULL;
import static java.util.stream.Collectors.joining;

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
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Operand;
import dev.arrayfuse.internal.expr.function.table.Signature;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Signature.Takes;
import dev.arrayfuse.internal.expr.function.table.Trait;
import java.util.ArrayList;
import java.util.List;

/// The table's entries for strings.
public final class StringFunctions {
  private static final DataType STRINGS = new Array(Simple.STRING);
  private static final Signature MAPPING = Returns.STRING.from(STRING);
  private static final Operand REGEX =
      STRING.like("'(a+)'", "'([ab])(.?)'", "'^(.)'", "'(é|,)'", "'([0-9]+)$'");

  private StringFunctions() {}

  public static void addTo(FunctionTable table) {
    measuring(table);
    cutting(table);
    building(table);
    Edits.addTo(table);
    Likes.addTo(table);
    regexes(table);
  }

  private static void measuring(FunctionTable table) {
    Signature measure = Returns.INT.from(STRING_OR_BINARY);
    table.add("length len char_length character_length", "s", measure, StringFunctions::length);
    Implementation octets = method(Substrings::octetLength).lowersTo(Intrinsic.OCTET_LENGTH);
    table.add("octet_length", "s", measure, octets);
    table.add("bit_length", "s", measure, method(Substrings::bitLength));
    Signature test = Returns.BOOLEAN.from(STRING_OR_BINARY, STRING_OR_BINARY);
    table
        .add("contains", "s, part", test, method(Substrings::contains).lowersTo(Intrinsic.CONTAINS))
        .inSpark("Contains", "ByteArrayMethods.contains");
    table
        .add(
            "startswith",
            "s, prefix",
            test,
            method(Substrings::startsWith).lowersTo(Intrinsic.STARTS_WITH))
        .inSpark("StartsWith", "ByteArrayMethods.startsWith");
    table
        .add(
            "endswith",
            "s, suffix",
            test,
            method(Substrings::endsWith).lowersTo(Intrinsic.ENDS_WITH))
        .inSpark("EndsWith", "ByteArrayMethods.endsWith");
    Signature search = Returns.INT.from(STRING, STRING, INT.orElse(1), INT.orElse(1));
    table
        .add("instr", "s, part[, start[, occurrence]]", search, method(Substrings::instr))
        .inSpark("StringInstr", "StringInstrWithOccurrence");
    Signature locate = Returns.INT.from(STRING, STRING, INT).atLeast(2);
    table
        .add("locate position", "part, s[, start]", locate, StringFunctions::locate)
        .with(KEPT_BESIDE_NULL);
    table.add("ascii", "s", Returns.INT.from(STRING), method(Substrings::ascii));
  }

  private static void cutting(FunctionTable table) {
    Signature range = Returns.FIRST.from(STRING_OR_BINARY, INT, INT.orElse(Integer.MAX_VALUE));
    Implementation substring = method(Substrings::substring).lowersTo(Intrinsic.SUBSTRING);
    table.add("substring substr", "s, start[, length]", range, substring);
    Implementation left = method(Substrings::left).lowersTo(Intrinsic.LEFT);
    table.add("left", "s, length", Returns.FIRST.from(STRING_OR_BINARY, INT), left);
    table.add(
        "right",
        "s, length",
        Returns.STRING.from(STRING, INT),
        method(Substrings::right).lowersTo(Intrinsic.RIGHT));
    Signature part = Returns.STRING.from(STRING, STRING, INT);
    table.add("substring_index", "s, delimiter, count", part, method(Substrings::substringIndex));
    table.add(
        "split_part",
        "s, delimiter, position",
        part,
        method(Substrings::splitPart).lowersTo(Intrinsic.SPLIT_PART));
    Signature trim = Returns.STRING.from(STRING, STRING).atLeast(1);
    Implementation both =
        method(Substrings::trimSpaces).or(method(Substrings::trim)).lowersTo(Intrinsic.TRIM);
    Implementation start =
        method(Substrings::trimLeadingSpaces)
            .or(method(Substrings::trimStart))
            .lowersTo(Intrinsic.TRIM_START);
    Implementation end =
        method(Substrings::trimTrailingSpaces)
            .or(method(Substrings::trimEnd))
            .lowersTo(Intrinsic.TRIM_END);
    table
        .add("trim", "[[BOTH | LEADING | TRAILING] [characters] FROM] s", trim, trimming(both))
        .with(KEPT_BESIDE_NULL);
    table.add("ltrim", "[characters,] s", trim, trimming(start)).with(KEPT_BESIDE_NULL);
    table.add("rtrim", "[characters,] s", trim, trimming(end)).with(KEPT_BESIDE_NULL);
    table.add("btrim", "s[, characters]", trim, both).with(KEPT_BESIDE_NULL);
  }

  private static void building(FunctionTable table) {
    table
        .add("upper ucase", "s", MAPPING, method(Letters::upper).lowersTo(Intrinsic.UPPER))
        .with(Trait.MAPS_CASE, Trait.REPLACES_CASE);
    table
        .add("lower lcase", "s", MAPPING, method(Letters::lower).lowersTo(Intrinsic.LOWER))
        .with(Trait.MAPS_CASE, Trait.REPLACES_CASE);
    table.add("initcap", "s", MAPPING, method(Letters::initcap)).with(Trait.MAPS_CASE);
    Signature joining = Returns.STRING.from(STRING, STRING, STRING_ARRAY).atLeast(1).orMore();
    table.add("concat_ws", "separator, s, ...", joining, StringFunctions::concatWs);
    Signature pad = Returns.FIRST.from(STRING_OR_BINARY, COUNT, STRING_OR_BINARY).atLeast(2);
    table
        .add("lpad", "s, length[, padding]", pad, padding(method(Strings::lpad)))
        .inSpark("StringLPad", "ByteArray.lpad");
    table
        .add("rpad", "s, length[, padding]", pad, padding(method(Strings::rpad)))
        .inSpark("StringRPad", "ByteArray.rpad");
    Implementation repeat = method(Strings::repeat).lowersTo(Intrinsic.GUARDED);
    table.add("repeat", "s, times", Returns.STRING.from(STRING, COUNT), repeat);
    Implementation space = method(Strings::space).lowersTo(Intrinsic.GUARDED);
    table.add("space", "count", Returns.STRING.from(COUNT), space);
    Signature replace = Returns.STRING.from(STRING, STRING, STRING.orElse(""));
    table.add("replace", "s, part[, replacement]", replace, method(Strings::replace));
    Signature translate = Returns.STRING.from(STRING, STRING, STRING);
    table.add("translate", "s, from, to", translate, method(Strings::translate));
    table.add("chr char", "code", Returns.STRING.from(BIGINT), method(Strings::chr));
  }

  private static void regexes(FunctionTable table) {
    Signature test = Returns.BOOLEAN.from(STRING, REGEX);
    Implementation matches = method(Regexes::matches);
    table.addWritten("rlike regexp regexp_like", "s RLIKE regex", test, matches);
    table.add("regexp_count", "s, regex", Returns.INT.from(STRING, REGEX), method(Regexes::count));
    Operand group = INT.like("0", "1").orElse(1);
    Signature extract = Returns.STRING.from(STRING, REGEX, group);
    table.add("regexp_extract", "s, regex[, group]", extract, method(Regexes::extract));
    Signature extractAll = Returns.STRING_ARRAY.from(STRING, REGEX, group);
    table.add("regexp_extract_all", "s, regex[, group]", extractAll, method(Regexes::extractAll));
    table.add(
        "regexp_instr",
        "s, regex[, group]",
        Returns.INT.from(STRING, REGEX, group),
        method(Regexes::position));
    Signature match = Returns.STRING.from(STRING, REGEX);
    table.add("regexp_substr", "s, regex", match, StringFunctions::regexpSubstr);
    Signature replace =
        Returns.STRING
            .from(STRING, REGEX, STRING.like("'<$0>'", "''"), INT.among("1", "2"))
            .atLeast(3);
    table.add(
        "regexp_replace",
        "s, regex, replacement[, start]",
        replace,
        StringFunctions::regexpReplace);
    Signature split = Returns.STRING_ARRAY.from(STRING, REGEX, INT.orElse(-1));
    table
        .add("split", "s, regex[, limit]", split, method(Regexes::split))
        .with(Trait.SPLITS_BY_REGEX);
  }

  private static Expr length(CallBuilder call, List<Expr> arguments) {
    Expr text = call.to(STRING_OR_BINARY, 0, arguments.getFirst());
    return text.type() == Simple.BINARY
        ? call.call("octet_length", text)
        : call.link(method(Substrings::length).lowersTo(Intrinsic.LENGTH), Simple.INT, text);
  }

  /// A null start gives 0, whatever the strings are.
  private static Expr locate(CallBuilder call, List<Expr> arguments) {
    List<Expr> texts = CallRules.coerce(call, arguments.subList(0, 2), STRING);
    Expr start = optional(call, arguments, 2, INT, integer(1));
    Implementation locate = method(Substrings::locate);
    Expr position = call.link(locate, Simple.INT, texts.get(0), texts.get(1), start);
    return call.call("nvl2", start, position, integer(0));
  }

  /// The characters are written first and evaluated last.
  private static CallRule trimming(Implementation trim) {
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
    Implementation join =
        method(TextJoins::concatWs)
            .or(method(TextJoins::concatArrayWs), method(TextJoins::concatMixedWs))
            .nulls(NullRule.ACCEPT);
    boolean hasArray = parts.stream().anyMatch(part -> part.type() instanceof Array);
    return call.link(hasArray ? join : join.lowersTo(Intrinsic.CONCAT_WS), Simple.STRING, parts);
  }

  private static CallRule padding(Implementation pad) {
    return (call, arguments) -> {
      boolean isBinary =
          arguments.getFirst().type() == Simple.BINARY
              && (arguments.size() == 2 || arguments.getLast().type() == Simple.BINARY);
      Takes takes = isBinary ? BINARY : STRING;
      Signature signature = Returns.FIRST.from(takes, INT, takes.orElse(isBinary ? "\0" : " "));
      return call.call(signature, pad.lowersTo(Intrinsic.GUARDED), arguments.toArray(Expr[]::new));
    };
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
    return call.link(method(Regexes::replace), Simple.STRING, values);
  }
}
