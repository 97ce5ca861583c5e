package dev.arrayfuse.internal.expr.parse;

/// @param text a string's or a quoted name's content; otherwise the source text
record Token(Kind kind, String text, int start, int end) {
  enum Kind {
    /// A name or a keyword: Spark reserves almost none.
    WORD,
    QUOTED_NAME,
    NUMBER,
    STRING,
    SYMBOL,
    END
  }

  /// Whether this is the given keyword, in any case, or symbol.
  boolean is(String expected) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(expected);
  }

  boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }
}
