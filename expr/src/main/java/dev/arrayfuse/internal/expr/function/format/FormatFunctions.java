package dev.arrayfuse.internal.expr.function.format;

import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.BIGINT;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.BINARY;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.INT;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.INTEGER;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.NUMBER;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.STRING_OR_BINARY;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Intrinsic;
import dev.arrayfuse.internal.expr.Mode;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.number.Decimals;
import dev.arrayfuse.internal.expr.function.table.CallBuilder;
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
import java.util.Locale;

/// The table's entries for URLs, encodings and the formats of numbers.
public final class FormatFunctions {
  private static final Operand URL =
      STRING.like("'https://me@a.example:8/p/%41?q=1&r=é#top'", "'/p?q='", "'a b'", "'mailto:x'");
  private static final Operand CHARSET =
      STRING.like("'UTF-8'", "'utf-16'", "'ISO-8859-1'", "'UTF-32'");
  private static final Operand NUMBER_FORMAT =
      STRING.among("'999'", "'S9,999.99'", "'$000.9MI'", "'99G999PR'");

  private FormatFunctions() {}

  public static void addTo(FunctionTable table) {
    urls(table);
    codes(table);
    formats(table);
  }

  private static void urls(FunctionTable table) {
    Operand part =
        STRING.like(
            "'HOST'",
            "'PATH'",
            "'QUERY'",
            "'REF'",
            "'PROTOCOL'",
            "'FILE'",
            "'AUTHORITY'",
            "'USERINFO'");
    Signature parse = Returns.STRING.from(URL, part, STRING.like("'q'", "'r'")).atLeast(2);
    Implementation parser = method(Urls::part).or(method(Urls::parameter));
    table
        .add("parse_url", "url, part[, key]", parse, parser)
        .inSpark("ParseUrlEvaluator.evaluate")
        .with(Trait.KEPT_BESIDE_NULL);
    table
        .add("try_parse_url", "url, part[, key]", parse, parser)
        .always(Mode.LEGACY)
        .with(Trait.KEPT_BESIDE_NULL);
    table
        .add("url_encode", "s", Returns.STRING.from(STRING), method(Urls::encode))
        .inSpark("UrlCodec$.encode");
    Signature decode = Returns.STRING.from(STRING.like("'a+b%C3%A9'", "'%e2%82'", "'100%'"));
    table.add("url_decode", "s", decode, method(Urls::decode)).inSpark("UrlCodec$.decode");
    table.add("try_url_decode", "s", decode, method(Urls::decode)).always(Mode.TRY);
  }

  private static void codes(FunctionTable table) {
    table.add("hex", "x", Returns.STRING.from(STRING_OR_BINARY), FormatFunctions::hex);
    table.add(
        "unhex",
        "s",
        Returns.BINARY.from(STRING.like("'4a6F'", "'123'", "''")),
        method(Radixes::unhex));
    table.add("bin", "x", Returns.STRING.from(BIGINT), method(Radixes::bin));
    Operand base = INT.like("2", "10", "16", "36");
    Signature convert =
        Returns.STRING.from(
            STRING.like("'101'", "' -fF '", "'18446744073709551615'"),
            base,
            INT.like("2", "16", "-10", "37"));
    table.add("conv", "s, from_base, to_base", convert, method(Radixes::convert));
    table
        .add("base64", "bytes", Returns.STRING.from(BINARY), method(Codecs::base64))
        .inSpark("Base64.encode");
    table.add(
        "unbase64",
        "s",
        Returns.BINARY.from(STRING.like("'U3Bhcms='", "'YQ'", "'!YW Jj'")),
        method(Codecs::unbase64));
    table
        .add("encode", "s, charset", Returns.BINARY.from(STRING, CHARSET), method(Codecs::encode))
        .inSpark("Encode.encode");
    table
        .addWritten(
            "decode",
            "decode(bytes, charset), decode(x, search, result, ...[, otherwise])",
            Returns.STRING.from(BINARY, CHARSET).orMore(),
            FormatFunctions::decode)
        .inSpark("StringDecode.decode");
  }

  private static void formats(FunctionTable table) {
    Signature print =
        Returns.STRING
            .from(STRING.among("'%s'", "'<%5s|%-3S>'", "'%%%2$b%1$.2s'"), STRING, INT)
            .orMore()
            .atLeast(1);
    table.add("format_string printf", "format, x, ...", print, FormatFunctions::formatString);
    Signature number = Returns.STRING.from(NUMBER, INT.like("0", "2", "-1"));
    table.add("format_number", "x, digits or pattern", number, FormatFunctions::formatNumber);
    Signature read = Returns.OTHER.from(STRING, NUMBER_FORMAT);
    table.add("to_number", "s, format", read, FormatFunctions::toNumber).always(Mode.ANSI);
    table.add("try_to_number", "s, format", read, FormatFunctions::toNumber).always(Mode.TRY);
    table
        .add(
            "to_char to_varchar",
            "x, format",
            Returns.STRING.from(INTEGER, NUMBER_FORMAT),
            FormatFunctions::toChar)
        .inSpark("ToCharacter");
  }

  /// Any other number is cast to `BIGINT`.
  private static Expr hex(CallBuilder call, List<Expr> arguments) {
    DataType type = arguments.getFirst().type();
    Takes takes = Types.isNumeric(type) || type == Simple.VOID ? BIGINT : STRING_OR_BINARY;
    return call.call(
        Returns.STRING.from(takes),
        method(Radixes::hexOfNumber).or(method(Radixes::hexOfBytes)),
        arguments.getFirst());
  }

  private static Expr decode(CallBuilder call, List<Expr> arguments) {
    if (arguments.size() == 2) {
      return call.call(
          Returns.STRING.from(BINARY, STRING),
          method(Codecs::decode),
          arguments.getFirst(),
          arguments.getLast());
    }
    List<Expr> results = new ArrayList<>();
    for (int i = 2; i < arguments.size(); i += 2) {
      results.add(arguments.get(i));
    }
    results.add(arguments.size() % 2 == 0 ? arguments.getLast() : new Literal(null, Simple.STRING));
    results = call.widen(results);
    List<Expr.When> branches = new ArrayList<>();
    for (int i = 0; i < results.size() - 1; i++) {
      branches.add(
          new Expr.When(
              call.call("<=>", arguments.getFirst(), arguments.get(2 * i + 1)), results.get(i)));
    }
    return new Expr.Case(branches, results.getLast());
  }

  private static Expr formatString(CallBuilder call, List<Expr> arguments) {
    List<Expr> values = new ArrayList<>(arguments);
    values.set(0, call.to(STRING, 0, arguments.getFirst()));
    if (arguments.getFirst() instanceof Literal(Text format, _)
        && format.toString().contains("%0$")) {
      throw call.error(
          "INVALID_PARAMETER_VALUE.ZERO_INDEX", "The arguments of a format are counted from 1.");
    }
    for (int i = 1; i < values.size(); i++) {
      // Spark prints the address of such a value.
      if (Types.isNested(values.get(i).type()) || values.get(i).type() == Simple.BINARY) {
        throw call.wrongInput(i, "a number, a string, a boolean or a time", values.get(i));
      }
    }
    Expr text =
        call.link(
            method(Formats::print).nulls(NullRule.ACCEPT).lowersTo(Intrinsic.GUARDED),
            Simple.STRING,
            values);
    return call.call("nvl2", values.getFirst(), text, new Literal(null, Simple.STRING));
  }

  private static Expr formatNumber(CallBuilder call, List<Expr> arguments) {
    Expr format = arguments.getLast();
    return call.link(
        method(Formats::withDigits).or(method(Formats::withPattern)).lowersTo(Intrinsic.GUARDED),
        Simple.STRING,
        call.exactly(NUMBER, 0, arguments.getFirst()),
        format.type() == Simple.STRING ? format : call.exactly(INT, 1, format));
  }

  private static Expr toNumber(CallBuilder call, List<Expr> arguments) {
    Expr text = call.to(STRING, 0, arguments.getFirst());
    Literal format = numberFormat(call, arguments.getLast());
    DataType type =
        format.value() instanceof Text written
            ? NumberPattern.of(call, written).type()
            : new DataType.Decimal(10, 0);
    return call.link(method(NumberPattern::parse), type, text, format);
  }

  private static Expr toChar(CallBuilder call, List<Expr> arguments) {
    Expr value = arguments.getFirst();
    if (Types.isDateOrTimestamp(value.type())) {
      return call.call("date_format", value, arguments.getLast());
    }
    Literal format = numberFormat(call, arguments.getLast());
    if (value.type() == Simple.BINARY) {
      return switch (String.valueOf(format.value()).toLowerCase(Locale.ROOT).trim()) {
        case "base64" -> call.call("base64", value);
        case "hex" -> call.call("hex", value);
        case "utf-8" -> call.call("decode", value, CallRules.string("UTF-8"));
        default ->
            throw call.error(
                "INVALID_PARAMETER_VALUE.BINARY_FORMAT",
                "The format of a binary is 'base64', 'hex' or 'utf-8'.");
      };
    }
    if (format.value() instanceof Text written) {
      var _ = NumberPattern.of(call, written);
    }
    DataType type =
        switch (value.type()) {
          case Simple.DOUBLE -> new DataType.Decimal(30, 15);
          case Simple.FLOAT -> new DataType.Decimal(14, 7);
          default ->
              Types.isNumeric(value.type())
                  ? Decimals.holding(value.type())
                  : new DataType.Decimal(38, 18);
        };
    if (!Types.isNumeric(value.type())
        && value.type() != Simple.STRING
        && value.type() != Simple.VOID) {
      throw call.wrongInput(0, "a number, a time or a binary", value);
    }
    return call.link(method(NumberPattern::format), Simple.STRING, call.cast(value, type), format);
  }

  private static Literal numberFormat(CallBuilder call, Expr format) {
    return new Literal(
        CallRules.requireConstant(call, call.to(STRING, 1, format), "The format"), Simple.STRING);
  }
}
