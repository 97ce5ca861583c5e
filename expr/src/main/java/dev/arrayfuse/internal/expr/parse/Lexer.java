package dev.arrayfuse.internal.expr.parse;

import dev.arrayfuse.internal.expr.Diagnostics;
import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.parse.Token.Kind;
import java.util.HexFormat;
import java.util.List;

/// Splits text into tokens, dropping spaces and comments.
final class Lexer {
  static final String SYNTAX_ERROR = "PARSE_SYNTAX_ERROR";

  /// Longest first.
  private static final List<String> SYMBOLS =
      List.of(
          "<=> >>> <= >= <> != == !> !< << >> || -> => :: ( ) [ ] , . : + - * / % ~ & | ^ = < > ! ?"
              .split(" "));

  private final String source;
  private int position;
  private int count;

  /// Reads the whole text once, keeping nothing, so that one too long or with a stray character is
  /// refused before any tree is built.
  Lexer(String source) {
    this.source = source;
    Limits.checkCharacters(source.length());
    while (next().kind() != Kind.END) {
      Limits.checkTokens(++count);
    }
    position = 0;
  }

  int count() {
    return count;
  }

  /// The last token is [Kind#END].
  Token next() {
    int previousEnd = position;
    skipBlanks();
    int start = position;
    if (start == source.length()) {
      return new Token(Kind.END, "", previousEnd, previousEnd);
    }
    char c = at(start);
    if (c == '`') {
      return quoted(Kind.QUOTED_NAME, start, false);
    }
    if (isQuote(c)) {
      return quoted(Kind.STRING, start, true);
    }
    if ((c == 'r' || c == 'R') && isQuote(at(start + 1))) {
      position++;
      return quoted(Kind.STRING, start, false);
    }
    if (isDigit(c) || (c == '.' && isDigit(at(start + 1)))) {
      int end = endOfNumber(start);
      // A name may start with digits, as `1st` does.
      if (endOfWord(end) == end) {
        return token(Kind.NUMBER, end);
      }
    }
    int end = endOfWord(start);
    if (end > start) {
      return token(Kind.WORD, end);
    }
    for (String symbol : SYMBOLS) {
      if (symbol.charAt(0) == c && source.startsWith(symbol, start)) {
        position += symbol.length();
        return new Token(Kind.SYMBOL, symbol, start, position);
      }
    }
    Span span = new Span(source, start, source.offsetByCodePoints(start, 1));
    throw Diagnostics.error(
        SYNTAX_ERROR,
        span,
        "Unexpected character " + Diagnostics.quote(span.text()) + ".",
        "a name with unusual characters goes between backticks.");
  }

  private Token token(Kind kind, int end) {
    Token token = new Token(kind, source.substring(position, end), position, end);
    position = end;
    return token;
  }

  private void skipBlanks() {
    while (position < source.length()) {
      char c = at(position);
      if (Character.isWhitespace(c) || Character.isSpaceChar(c)) {
        position++;
      } else if (source.startsWith("--", position)) {
        while (position < source.length() && at(position) != '\n' && at(position) != '\r') {
          position += source.startsWith("\\\n", position) ? 2 : 1;
        }
      } else if (source.startsWith("/*", position)) {
        skipBracketedComment();
      } else {
        return;
      }
    }
  }

  private void skipBracketedComment() {
    int start = position;
    int depth = 0;
    do {
      if (position >= source.length()) {
        throw unclosed("UNCLOSED_BRACKETED_COMMENT", start, "comment", "*/");
      }
      int change =
          source.startsWith("/*", position) ? 1 : source.startsWith("*/", position) ? -1 : 0;
      depth += change;
      position += change == 0 ? 1 : 2;
    } while (depth > 0);
  }

  private int endOfWord(int start) {
    int end = start;
    while (end < source.length()) {
      int c = source.codePointAt(end);
      if (c != '_' && !Character.isLetterOrDigit(c)) {
        break;
      }
      end += Character.charCount(c);
    }
    return end;
  }

  private int endOfNumber(int start) {
    int end = endOfDigits(start);
    int endOfInteger = end;
    if (at(end) == '.') {
      end = endOfDigits(end + 1);
    }
    if (at(end) == 'e' || at(end) == 'E') {
      int digits = at(end + 1) == '+' || at(end + 1) == '-' ? end + 2 : end + 1;
      end = isDigit(at(digits)) ? endOfDigits(digits) : end;
    }
    if (source.regionMatches(true, end, "BD", 0, 2)) {
      return end + 2;
    }
    String suffixes = end == endOfInteger ? "DFLSYdflsy" : "DFdf";
    return suffixes.indexOf(at(end)) >= 0 ? end + 1 : end;
  }

  private int endOfDigits(int start) {
    int end = start;
    while (isDigit(at(end))) {
      end++;
    }
    return end;
  }

  private Token quoted(Kind kind, int start, boolean hasEscapes) {
    char quote = at(position++);
    StringBuilder content = new StringBuilder();
    while (position < source.length()) {
      char c = at(position++);
      if (c == quote) {
        if (at(position) != quote) {
          return new Token(kind, content.toString(), start, position);
        }
        position++;
      }
      if (c == '\\' && hasEscapes && position < source.length()) {
        unescape(content);
      } else {
        content.append(c);
      }
    }
    String what = kind == Kind.STRING ? "string" : "name";
    throw unclosed(SYNTAX_ERROR, start, what, String.valueOf(quote));
  }

  private void unescape(StringBuilder content) {
    char c = at(position++);
    int hexDigits = c == 'u' ? 4 : c == 'U' ? 8 : 0;
    if (hexDigits > 0 && hasDigits(position, hexDigits, 16)) {
      int codePoint = HexFormat.fromHexDigits(source, position, position + hexDigits);
      content.appendCodePoint(Character.isValidCodePoint(codePoint) ? codePoint : '?');
      position += hexDigits;
    } else if ((c == '0' || c == '1') && hasDigits(position, 2, 8)) {
      content.append((char) Integer.parseInt(source, position - 1, position + 2, 8));
      position += 2;
    } else if (c == '%' || c == '_') {
      content.append('\\').append(c);
    } else {
      int known = "0bnrtZ".indexOf(c);
      content.append(known < 0 ? c : "\0\b\n\r\t\032".charAt(known));
    }
  }

  private boolean hasDigits(int start, int count, int radix) {
    for (int i = start; i < start + count; i++) {
      if (at(i) > 'f' || Character.digit(at(i), radix) < 0) {
        return false;
      }
    }
    return true;
  }

  private SqlException unclosed(String condition, int start, String what, String closer) {
    Span span = new Span(source, start, source.length());
    return Diagnostics.error(
        condition, span, "This " + what + " is never closed.", "end it with " + closer);
  }

  private char at(int index) {
    return index < source.length() ? source.charAt(index) : '\0';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isQuote(char c) {
    return c == '\'' || c == '"';
  }
}
