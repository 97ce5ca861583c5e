package dev.arrayfuse.internal.expr.parse;

import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.parse.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A cursor over the tokens of one text.
final class Tokens {
  private final String source;
  private final Lexer lexer;

  /// Those that have been looked at, from `index` on.
  private final List<Token> tokens = new ArrayList<>();

  private int index;
  private int consumedEnd;

  /// Whether a line that is not indented ends the text, wherever that could end.
  private final boolean endsAtLines;

  /// How many brackets and `CASE`s are open.
  private int enclosures;

  /// No token up to this offset starts another list.
  private int continuedTo;

  Tokens(String source) {
    this(source, false);
  }

  Tokens(String source, boolean endsAtLines) {
    this.endsAtLines = endsAtLines;
    this.source = source;
    this.lexer = new Lexer(source);
  }

  Token peek() {
    return peek(0);
  }

  Token peek(int ahead) {
    Token token = lookAhead(ahead);
    return endsAtLines && startsList(token)
        ? new Token(Kind.END, "", consumedEnd, consumedEnd)
        : token;
  }

  /// The next token, for a text that cannot end here, even if a new line starts.
  Token demand() {
    continuedTo = lookAhead(0).start();
    return peek();
  }

  /// Nothing ends the text until the matching [#leave]. Round and square brackets need no call.
  void enter() {
    enclosures++;
  }

  void leave() {
    enclosures--;
  }

  private boolean startsList(Token token) {
    return enclosures == 0
        && token.start() > continuedTo
        && "\r\n".indexOf(source.charAt(token.start() - 1)) >= 0
        && !token.is(",")
        && !token.is("AS")
        && !token.is("WHEN");
  }

  private Token lookAhead(int ahead) {
    while (index + ahead >= tokens.size()
        && (tokens.isEmpty() || tokens.getLast().kind() != Kind.END)) {
      tokens.add(lexer.next());
    }
    return tokens.get(Math.min(index + ahead, tokens.size() - 1));
  }

  Token next() {
    Token token = peek();
    if (token.kind() != Kind.END && ++index > tokens.size() / 2) {
      tokens.subList(0, index).clear();
      index = 0;
    }
    if (endsAtLines) {
      enclosures += token.is("(") || token.is("[") ? 1 : token.is(")") || token.is("]") ? -1 : 0;
    }
    consumedEnd = token.end();
    return token;
  }

  boolean accept(String expected) {
    boolean matches = peek().is(expected);
    if (matches) {
      next();
    }
    return matches;
  }

  void expect(String expected) {
    demand();
    if (!accept(expected)) {
      throw expected(Diagnostics.quote(expected));
    }
  }

  Token expect(Kind kind, String description) {
    if ((kind == Kind.END ? peek() : demand()).kind() != kind) {
      throw expected(description);
    }
    return next();
  }

  /// Takes one `>`, even from the front of the `>>` that closes two types.
  void expectClosingAngle() {
    Token token = peek();
    if (token.kind() == Kind.SYMBOL && token.text().length() > 1 && token.text().charAt(0) == '>') {
      consumedEnd = token.start() + 1;
      tokens.set(
          index, new Token(Kind.SYMBOL, token.text().substring(1), consumedEnd, token.end()));
    } else {
      expect(">");
    }
    leave();
  }

  Token name() {
    if (!demand().isName()) {
      throw expected("a name");
    }
    return next();
  }

  /// From the start of `first` to the end of the last token taken.
  Span from(Token first) {
    return new Span(source, first.start(), consumedEnd);
  }

  Span span(Token token) {
    return new Span(source, token.start(), token.end());
  }

  SqlException expected(String what) {
    return expected(what, null);
  }

  SqlException expected(String what, @Nullable String hint) {
    Span span = span(peek());
    String found =
        peek().kind() == Kind.END ? "the end of the text" : Diagnostics.quote(span.text());
    return Diagnostics.error(
        Lexer.SYNTAX_ERROR, span, "Expected " + what + ", but found " + found + ".", hint);
  }

  /// An error in what has been read since `first`.
  SqlException error(String condition, Token first, String message, @Nullable String hint) {
    return Diagnostics.error(condition, from(first), message, hint);
  }

  SqlException error(String condition, Token first, String message) {
    return error(condition, first, message, null);
  }
}
