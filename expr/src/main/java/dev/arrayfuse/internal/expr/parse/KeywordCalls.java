package dev.arrayfuse.internal.expr.parse;

import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.parse.Token.Kind;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Parses the calls that have keywords among their arguments, such as `trim(BOTH 'x' FROM s)`, the
/// pattern operators and the typed literals.
final class KeywordCalls {
  private static final Set<String> UNITS =
      Set.of(
          "YEAR",
          "QUARTER",
          "MONTH",
          "WEEK",
          "DAY",
          "DAYOFYEAR",
          "HOUR",
          "MINUTE",
          "SECOND",
          "MILLISECOND",
          "MICROSECOND");

  private final Tokens tokens;
  private final Supplier<Ast> expression;
  private final Supplier<Ast> operand;

  /// @param operand parses an expression that has no predicate or logical operator at its top
  KeywordCalls(Tokens tokens, Supplier<Ast> expression, Supplier<Ast> operand) {
    this.tokens = tokens;
    this.expression = expression;
    this.operand = operand;
  }

  /// Parses what follows the `(`, or gives null and takes nothing if the function has no keywords.
  @Nullable Ast call(String function, Token name) {
    if (tokens.peek().is(")")) {
      return null;
    }
    return switch (function) {
      case "trim" -> trim(name);
      case "substring", "substr" -> rest(function, name, expression.get(), "FROM", "FOR");
      case "overlay" -> rest(function, name, expression.get(), "PLACING", "FROM", "FOR");
      case "position" -> rest(function, name, operand.get(), "IN");
      case "extract" ->
          tokens.peek(1).is("FROM")
              ? rest(function, name, string(tokens.peek().text(), tokens.name()), "FROM")
              : null;
      case "timestampadd", "dateadd", "date_add" -> withUnit(function, "timestampadd", name);
      case "timestampdiff", "datediff", "date_diff", "timediff" ->
          withUnit(function, "timestampdiff", name);
      default -> null;
    };
  }

  /// Parses what follows `LIKE`, `ILIKE`, `RLIKE` or `REGEXP`.
  Ast match(String operator, Ast value, boolean isNegated, Token first) {
    boolean isLike = operator.equals("like") || operator.equals("ilike");
    Token next = tokens.peek();
    List<Ast> operands = new ArrayList<>(List.of(value));
    String function = operator;
    if (isLike && (next.is("ANY") || next.is("SOME") || next.is("ALL")) && tokens.peek(1).is("(")) {
      // NOT LIKE ANY is the negation of LIKE ALL, and the reverse.
      function = operator + (tokens.next().is("ALL") == isNegated ? " any" : " all");
      tokens.next();
      if (tokens.accept(")")) {
        throw tokens.error("INVALID_SQL_SYNTAX.EMPTY_QUANTIFIED_PATTERN", first, "Give a pattern.");
      }
      do {
        operands.add(operand.get());
      } while (tokens.accept(","));
      tokens.expect(")");
    } else {
      operands.add(operand.get());
      if (isLike && tokens.peek().is("ESCAPE") && tokens.peek(1).kind() == Kind.STRING) {
        tokens.next();
        Token escape = tokens.next();
        if (escape.text().length() != 1) {
          throw tokens.error("INVALID_ESC", escape, "The escape must be one character.");
        }
        operands.add(string(escape.text(), escape));
      }
    }
    Ast test = new Ast.Call(function, operands, tokens.from(first));
    return isNegated ? new Ast.Call("not", List.of(test), test.span()) : test;
  }

  /// Parses the string that follows a type's name, as in `DATE '2024-02-29'`.
  Ast typedLiteral(String type, Token first) {
    Token text = tokens.next();
    return switch (type) {
      case "date", "timestamp", "timestamp_ltz", "timestamp_ntz" ->
          new Ast.Call(type + " literal", List.of(string(text.text(), text)), tokens.from(first));
      case "x" -> binary(text.text(), first);
      case "time" -> throw tokens.error("UNSUPPORTED_SYNTAX", first, "ArrayFuse has no TIME type.");
      default ->
          throw tokens.error(
              "UNSUPPORTED_TYPED_LITERAL",
              first,
              Diagnostics.quote(first.text()) + " is not the type of a literal.",
              "is an operator missing?");
    };
  }

  private Ast binary(String digits, Token first) {
    if (!digits.chars().allMatch(HexFormat::isHexDigit)) {
      throw tokens.error(
          "INVALID_TYPED_LITERAL", first, "A binary literal has only hexadecimal digits.");
    }
    byte[] bytes = HexFormat.of().parseHex(digits.length() % 2 == 0 ? digits : "0" + digits);
    return new Ast.Constant(new Literal(Text.wrap(bytes), Simple.BINARY), tokens.from(first));
  }

  private Ast trim(Token name) {
    Token next = tokens.peek(1);
    boolean isColumn = next.kind() == Kind.SYMBOL && !next.is("(") && !next.is(":");
    String function = "trim";
    if (!isColumn && !tokens.accept("BOTH")) {
      function = tokens.accept("LEADING") ? "ltrim" : tokens.accept("TRAILING") ? "rtrim" : "trim";
    }
    return !isColumn && tokens.accept("FROM")
        ? rest(function, name, expression.get())
        : rest(function, name, expression.get(), "FROM");
  }

  /// With two arguments `date_add` and `datediff` count days, and `day` may be a column.
  private Ast withUnit(String function, String byUnit, Token name) {
    Token unit = tokens.peek();
    Ast.Call call = rest(function, name, expression.get());
    List<Ast> arguments = new ArrayList<>(call.arguments());
    if (arguments.size() != 3) {
      return call;
    }
    String word = unit.text().toUpperCase(Locale.ROOT);
    if (!(arguments.getFirst() instanceof Ast.Name) || !UNITS.contains(word)) {
      throw Diagnostics.error(
          unit.kind() == Kind.STRING
              ? "INVALID_PARAMETER_VALUE.DATETIME_UNIT"
              : "UNRESOLVED_ROUTINE",
          arguments.getFirst().span(),
          "The first argument must be a unit from YEAR to MICROSECOND, without quotes.");
    }
    arguments.set(0, string(word, unit));
    return new Ast.Call(byUnit, arguments, call.span());
  }

  /// Parses the arguments after the first. Each keyword may stand for one comma, in turn.
  private Ast.Call rest(String function, Token name, Ast first, String... keywords) {
    List<Ast> arguments = new ArrayList<>(List.of(first));
    while (tokens.accept(",")
        || (arguments.size() <= keywords.length && tokens.accept(keywords[arguments.size() - 1]))) {
      arguments.add(expression.get());
    }
    tokens.expect(")");
    return new Ast.Call(function, arguments, tokens.from(name));
  }

  private Ast string(String text, Token token) {
    return new Ast.Constant(new Literal(Text.of(text), Simple.STRING), tokens.span(token));
  }
}
