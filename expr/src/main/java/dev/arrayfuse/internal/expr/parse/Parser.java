package dev.arrayfuse.internal.expr.parse;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.function.Functions;
import dev.arrayfuse.internal.expr.function.MissingFunctions;
import dev.arrayfuse.internal.expr.parse.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Parses Spark SQL expressions by precedence climbing. It recurses, so run it under `Stacks.deep`.
public final class Parser {
  // Binding strength, loosest first.
  private static final int NONE = 0;
  private static final int OR = 1;
  private static final int AND = 2;
  private static final int PREDICATE = 3;
  private static final int COMPARISON = 4;
  private static final int BIT_OR = 5;
  private static final int BIT_XOR = 6;
  private static final int BIT_AND = 7;
  private static final int SHIFT = 8;
  private static final int SUM = 9;
  private static final int PRODUCT = 10;
  private static final int UNARY = 11;

  private static final Set<String> PATTERN_OPERATORS = Set.of("like", "ilike", "rlike", "regexp");

  private final Tokens tokens;
  private final KeywordCalls keywordCalls;
  private int depth;
  private int lambdaDepth;

  private Parser(Tokens tokens) {
    this.tokens = tokens;
    keywordCalls = new KeywordCalls(tokens, () -> expression(OR), () -> expression(COMPARISON));
  }

  /// Parses several lists as one, to which the limits apply.
  public static List<Ast.Item> selectLists(List<String> texts) {
    Limits.checkOutputs(texts.size());
    Limits.checkCharacters(texts.stream().mapToLong(String::length).sum());
    int tokens = 0;
    for (String text : texts) {
      tokens += new Lexer(text).count();
      Limits.checkTokens(tokens);
    }
    List<Ast.Item> items = new ArrayList<>();
    for (String text : texts) {
      items.addAll(selectList(text));
      Limits.checkOutputs(items.size());
    }
    return items;
  }

  /// Parses one or more comma-separated outputs.
  public static List<Ast.Item> selectList(String text) {
    return new Parser(new Tokens(text)).items();
  }

  /// Where each select list starts, in a text that has no commas between them. A list ends at the
  /// first line that is not indented and that it does not need.
  public static List<Integer> startsOfLists(String text) {
    Parser parser = new Parser(new Tokens(text, true));
    List<Integer> starts = new ArrayList<>();
    do {
      starts.add(parser.tokens.demand().start());
      Limits.checkOutputs(starts.size());
      parser.items();
    } while (parser.tokens.demand().kind() != Kind.END);
    return starts;
  }

  public static Ast expression(String text) {
    Parser parser = new Parser(new Tokens(text));
    Ast expression = parser.expression(OR);
    parser.tokens.expect(Kind.END, "an operator");
    return expression;
  }

  /// Parses what follows `ORDER BY`.
  public static List<Ast.SortKey> sortKeys(String text) {
    Limits.checkCharacters(text.length());
    Parser parser = new Parser(new Tokens(text));
    List<Ast.SortKey> keys = new ArrayList<>();
    do {
      keys.add(parser.sortKey());
      Limits.checkOutputs(keys.size());
    } while (parser.tokens.accept(","));
    parser.tokens.expect(Kind.END, "an operator, `ASC`, `DESC`, `NULLS` or `,`");
    return keys;
  }

  private Ast.SortKey sortKey() {
    Token first = tokens.demand();
    Ast value = expression(OR);
    Span span = tokens.from(first);
    boolean isDescending = !tokens.accept("ASC") && tokens.accept("DESC");
    boolean hasNullsFirst = !isDescending;
    if (tokens.accept("NULLS")) {
      hasNullsFirst = tokens.accept("FIRST");
      if (!hasNullsFirst && !tokens.accept("LAST")) {
        throw tokens.expected("`FIRST` or `LAST`");
      }
    }
    return new Ast.SortKey(value, span, isDescending, hasNullsFirst);
  }

  private List<Ast.Item> items() {
    List<Ast.Item> items = new ArrayList<>();
    do {
      items.add(item());
      Limits.checkOutputs(items.size());
    } while (tokens.accept(","));
    tokens.expect(Kind.END, "an operator, `AS` or `,`");
    return items;
  }

  private Ast.Item item() {
    Token first = tokens.demand();
    if (startsStar()) {
      return new Ast.Item(star(), List.of(), tokens.from(first));
    }
    Ast value = expression(OR);
    Span span = tokens.from(first);
    boolean hasAlias = tokens.accept("AS") || tokens.peek().isName();
    List<Ast.Name> aliases =
        !hasAlias ? List.of() : tokens.peek().is("(") ? names() : List.of(name());
    return new Ast.Item(value, aliases.stream().map(Ast.Name::name).toList(), span);
  }

  private Ast star() {
    Token first = tokens.peek();
    List<Ast.Name> target = new ArrayList<>();
    while (!tokens.accept("*")) {
      target.add(name());
      tokens.expect(".");
    }
    List<List<Ast.Name>> except = new ArrayList<>();
    if (tokens.accept("EXCEPT")) {
      tokens.expect("(");
      do {
        except.add(path());
      } while (tokens.accept(","));
      tokens.expect(")");
    }
    return new Ast.Star(target, except, tokens.from(first));
  }

  private boolean startsStar() {
    int ahead = 0;
    while (tokens.peek(ahead).isName() && tokens.peek(ahead + 1).is(".")) {
      ahead += 2;
    }
    return tokens.peek(ahead).is("*");
  }

  private List<Ast.Name> path() {
    List<Ast.Name> path = new ArrayList<>();
    do {
      path.add(name());
    } while (tokens.accept("."));
    return path;
  }

  /// A field of `struct(...)` or of `(x, y)`, which is written as an output is.
  private Ast field() {
    Ast.Item item = item();
    if (item.aliases().size() > 1) {
      throw Diagnostics.error(Lexer.SYNTAX_ERROR, item.span(), "A field has one name.");
    }
    return item.alias() == null
        ? item.value()
        : new Ast.Aliased(item.value(), item.alias(), item.span());
  }

  private List<Ast.Name> names() {
    tokens.expect("(");
    List<Ast.Name> names = new ArrayList<>();
    do {
      names.add(name());
    } while (tokens.accept(","));
    tokens.expect(")");
    return names;
  }

  private Ast.Name name() {
    Token name = tokens.name();
    return new Ast.Name(name.text(), tokens.span(name));
  }

  /// Parses the operators that bind at least as tightly as `floor`.
  private Ast expression(int floor) {
    Token first = tokens.demand();
    Limits.checkExpressionDepth(++depth, tokens.span(first));
    Ast left;
    int ceiling = UNARY;
    if (floor <= PREDICATE && (first.is("!") || (first.is("NOT") && startsOperand(1)))) {
      tokens.next();
      left = call("not", first, expression(PREDICATE));
      ceiling = AND;
    } else {
      left = unary();
    }
    int links = 0;
    for (int level = level(); level >= floor && level <= ceiling; level = level()) {
      Limits.checkExpressionDepth(++links, tokens.span(tokens.peek()));
      left = level == PREDICATE ? predicate(left, first) : binary(left, first, level);
      ceiling = level == PREDICATE ? AND : level;
    }
    depth--;
    return left;
  }

  /// The binding strength of the operator that comes next.
  private int level() {
    String operator = keyword(tokens.peek());
    return switch (operator) {
      case "or" -> OR;
      case "and" -> AND;
      case "not", "!", "is", "in", "between" -> PREDICATE;
      case "=", "==", "<=>", "<>", "!=", "<", "<=", ">", ">=", "!<", "!>" -> COMPARISON;
      case "|" -> BIT_OR;
      case "^" -> BIT_XOR;
      case "&" -> BIT_AND;
      case "<<", ">>", ">>>" -> SHIFT;
      case "+", "-", "||" -> SUM;
      case "*", "/", "%", "div" -> PRODUCT;
      default -> PATTERN_OPERATORS.contains(operator) ? PREDICATE : NONE;
    };
  }

  private Ast binary(Ast left, Token first, int level) {
    String operator = keyword(tokens.next());
    Ast right = expression(level + 1);
    return switch (operator) {
      case "<>", "!=" -> call("not", first, call("=", first, left, right));
      case "!<" -> call(">=", first, left, right);
      case "!>" -> call("<=", first, left, right);
      case "||" -> call("concat", first, left, right);
      default -> call(operator, first, left, right);
    };
  }

  private Ast predicate(Ast value, Token first) {
    if (tokens.accept("IS")) {
      return is(value, first);
    }
    boolean negated = acceptNot();
    String operator = keyword(tokens.peek());
    List<Ast> operands = new ArrayList<>(List.of(value));
    if (tokens.accept("BETWEEN")) {
      operands.add(expression(COMPARISON));
      tokens.expect("AND");
      operands.add(expression(COMPARISON));
    } else if (tokens.accept("IN")) {
      tokens.expect("(");
      if (tokens.accept(")")) {
        throw tokens.error("INVALID_SQL_SYNTAX.EMPTY_IN_PREDICATE", first, "IN needs a value.");
      }
      do {
        operands.add(expression(OR));
      } while (tokens.accept(","));
      close();
    } else if (PATTERN_OPERATORS.contains(operator)) {
      tokens.next();
      return keywordCalls.match(operator, value, negated, first);
    } else {
      throw tokens.expected("`IN`, `BETWEEN` or `LIKE`", "a test for null is written IS NOT NULL.");
    }
    Ast test = new Ast.Call(operator, operands, tokens.from(first));
    return negated ? call("not", first, test) : test;
  }

  private Ast is(Ast value, Token first) {
    boolean negated = acceptNot();
    Ast test;
    if (tokens.accept("NULL") || tokens.accept("UNKNOWN")) {
      test = call("isnull", first, value);
    } else if (tokens.peek().is("TRUE") || tokens.peek().is("FALSE")) {
      Token truth = tokens.next();
      test = call("<=>", first, value, constant(truth.is("TRUE"), Simple.BOOLEAN, truth));
    } else if (tokens.accept("DISTINCT")) {
      tokens.expect("FROM");
      test = call("<=>", first, value, expression(COMPARISON));
      negated = !negated;
    } else {
      throw tokens.expected("`NULL`, `TRUE`, `FALSE`, `UNKNOWN` or `DISTINCT FROM`");
    }
    return negated ? call("not", first, test) : test;
  }

  private boolean acceptNot() {
    if (tokens.demand().is("!")) {
      throw tokens.error(
          "SYNTAX_DISCONTINUED.BANG_EQUALS_NOT",
          tokens.next(),
          "`!` cannot stand for NOT here.",
          "write NOT.");
    }
    boolean negated = tokens.accept("NOT");
    tokens.demand();
    return negated;
  }

  private Ast unary() {
    Token first = tokens.peek();
    // The sign is part of a number, so that -2147483648 is an INT.
    boolean negates = first.is("-") && tokens.peek(1).kind() != Kind.NUMBER;
    if (negates || first.is("+") || first.is("~")) {
      tokens.next();
      return call(
          negates ? "negative" : first.is("+") ? "positive" : "~", first, expression(UNARY));
    }
    Ast value = primary();
    for (int links = 0; ; links++) {
      Limits.checkExpressionDepth(links, value.span());
      if (tokens.accept("[")) {
        Ast index = expression(COMPARISON);
        tokens.expect("]");
        value = new Ast.Subscript(value, index, tokens.from(first));
      } else if (tokens.accept(".")) {
        Token field = tokens.name();
        Ast index = constant(Text.of(field.text()), Simple.STRING, field);
        value = new Ast.Subscript(value, index, tokens.from(first));
      } else if (tokens.accept("::")) {
        DataType type = Ddl.type(tokens);
        value = new Ast.Cast(value, type, false, tokens.from(first));
      } else {
        return value;
      }
    }
  }

  private Ast primary() {
    Token first = tokens.peek();
    if (startsLambda()) {
      List<Ast.Name> parameters = first.is("(") ? names() : List.of(name());
      tokens.expect("->");
      Limits.checkLambdaDepth(++lambdaDepth, tokens.from(first));
      Ast body = expression(OR);
      lambdaDepth--;
      return new Ast.Lambda(parameters, body, tokens.from(first));
    }
    if (first.isName()) {
      return named();
    }
    if (first.kind() == Kind.NUMBER || first.is("-")) {
      String number = (tokens.accept("-") ? "-" : "") + tokens.next().text();
      return new Ast.Constant(NumberLiterals.parse(number, tokens.from(first)), tokens.from(first));
    }
    if (first.kind() == Kind.STRING) {
      StringBuilder text = new StringBuilder();
      while (tokens.peek().kind() == Kind.STRING) {
        text.append(tokens.next().text());
      }
      return constant(Text.of(text.toString()), Simple.STRING, first);
    }
    if (tokens.accept(":")) {
      return new Ast.Parameter(tokens.name().text(), tokens.from(first));
    }
    if (tokens.accept("?")) {
      throw tokens.error(
          "UNBOUND_SQL_PARAMETER", first, "A parameter needs a name.", "write :name.");
    }
    if (!tokens.accept("(")) {
      throw tokens.expected("an expression", first.is("[") ? "write array(1, 2, 3)." : null);
    }
    List<Ast> fields = new ArrayList<>();
    do {
      fields.add(field());
    } while (tokens.accept(","));
    if (fields.size() == 1 && fields.getFirst() instanceof Ast.Aliased aliased) {
      throw Diagnostics.error(
          Lexer.SYNTAX_ERROR,
          aliased.span(),
          "A name cannot follow this expression.",
          "is an operator missing? One field is written struct(x AS name).");
    }
    tokens.expect(")");
    return fields.size() == 1
        ? fields.getFirst()
        : new Ast.Call("struct", fields, tokens.from(first));
  }

  private Ast named() {
    Token first = tokens.next();
    String word = keyword(first);
    if (word.equals("null")) {
      return constant(null, Simple.VOID, first);
    }
    if (word.equals("true") || word.equals("false")) {
      return constant(word.equals("true"), Simple.BOOLEAN, first);
    }
    if (word.equals("case") && startsOperand(0)) {
      return caseWhen(first);
    }
    if (word.equals("interval") && IntervalLiterals.follows(tokens)) {
      return new Ast.Constant(new IntervalLiterals(tokens, first).read(), tokens.from(first));
    }
    if (tokens.peek().kind() == Kind.STRING) {
      return keywordCalls.typedLiteral(word, first);
    }
    if (!tokens.accept("(")) {
      return new Ast.Name(first.text(), tokens.span(first));
    }
    if (word.equals("cast") || word.equals("try_cast")) {
      Ast value = expression(OR);
      tokens.expect("AS");
      DataType type = Ddl.type(tokens);
      tokens.expect(")");
      return new Ast.Cast(value, type, word.equals("try_cast"), tokens.from(first));
    }
    Ast call = keywordCalls.call(word, first);
    return call != null ? call : function(first);
  }

  private Ast function(Token name) {
    String function = name.text().toLowerCase(Locale.ROOT);
    // Refused before its arguments, which may have a syntax of their own.
    // Only syntax reaches the entries that have a space in their name.
    if (function.contains(" ")
        || (Functions.find(function) == null && MissingFunctions.isInSpark(function))) {
      throw MissingFunctions.error(function, tokens.span(name));
    }
    if (function.equals("timestampadd") || function.equals("timestampdiff")) {
      throw tokens.error(
          "UNRESOLVED_ROUTINE",
          name,
          "This is a keyword: write it without backticks, and give it a unit.");
    }
    List<Ast> arguments = new ArrayList<>();
    if (!tokens.accept(")")) {
      do {
        arguments.add(function.equals("struct") ? field() : startsStar() ? star() : expression(OR));
      } while (tokens.accept(","));
      if (tokens.accept("=>")) {
        String message = Diagnostics.quote(function) + " takes no named arguments.";
        throw tokens.error(
            "NAMED_PARAMETERS_NOT_SUPPORTED", name, message, "a lambda is written x -> x.");
      }
      close();
    }
    return new Ast.Call(function, arguments, tokens.from(name));
  }

  private void close() {
    if (!tokens.accept(")")) {
      boolean isArrow = tokens.peek().is("->");
      throw tokens.expected("`,` or `)`", isArrow ? "write x -> ... or (x, i) -> ..." : null);
    }
  }

  private Ast caseWhen(Token first) {
    tokens.enter();
    Ast operand = tokens.peek().is("WHEN") ? null : expression(OR);
    List<Ast.When> branches = new ArrayList<>();
    tokens.expect("WHEN");
    do {
      Ast condition = expression(OR);
      tokens.expect("THEN");
      branches.add(new Ast.When(condition, expression(OR)));
    } while (tokens.accept("WHEN"));
    Ast otherwise = tokens.accept("ELSE") ? expression(OR) : null;
    tokens.expect("END");
    tokens.leave();
    return new Ast.Case(operand, branches, otherwise, tokens.from(first));
  }

  private boolean startsLambda() {
    if (!tokens.peek().is("(")) {
      return tokens.peek().isName() && tokens.peek(1).is("->");
    }
    int last = 1;
    while (tokens.peek(last).isName() && tokens.peek(last + 1).is(",")) {
      last += 2;
    }
    return last > 1 && tokens.peek(last + 1).is(")") && tokens.peek(last + 2).is("->");
  }

  /// Tells the keywords `NOT` and `CASE` from columns of those names.
  private boolean startsOperand(int ahead) {
    Token token = tokens.peek(ahead);
    return switch (token.kind()) {
      case END -> false;
      case SYMBOL -> "(-+~!:?".contains(token.text());
      case WORD -> !token.is("AS");
      case QUOTED_NAME, NUMBER, STRING -> true;
    };
  }

  private static String keyword(Token token) {
    boolean isPlain = token.kind() == Kind.WORD || token.kind() == Kind.SYMBOL;
    return isPlain ? token.text().toLowerCase(Locale.ROOT) : "";
  }

  private Ast call(String name, Token first, Ast... arguments) {
    return new Ast.Call(name, List.of(arguments), tokens.from(first));
  }

  private Ast constant(@Nullable Object value, DataType type, Token first) {
    return new Ast.Constant(new Literal(value, type), tokens.from(first));
  }
}
