package dev.arrayfuse.internal.expr.function.format;

import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.function.table.PatternCache;
import dev.arrayfuse.internal.expr.function.text.Strings;
import dev.arrayfuse.internal.expr.function.text.Utf8;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Locale;

/// Base64, and the character sets that Spark knows.
final class Codecs {
  private static final List<String> NAMES =
      List.of("US-ASCII", "ISO-8859-1", "UTF-8", "UTF-16BE", "UTF-16LE", "UTF-16", "UTF-32");
  private static final PatternCache<Charset> CHARSETS = new PatternCache<>(Codecs::findCharset);

  private Codecs() {}

  static Text base64(Text bytes, Outcome outcome) {
    return Strings.isTooLarge(bytes.length() * 4L / 3, outcome)
        ? Text.EMPTY
        : Text.wrap(Base64.getMimeEncoder().encode(bytes.bytes()));
  }

  static Text unbase64(Text text, Outcome outcome) {
    try {
      return Text.wrap(Base64.getMimeDecoder().decode(text.toString()));
    } catch (IllegalArgumentException malformed) {
      outcome.fail(
          "CONVERSION_INVALID_INPUT",
          "'%s' is not Base64: %s.",
          text,
          String.valueOf(malformed.getMessage()));
      return Text.EMPTY;
    }
  }

  static TextView encode(TextView text, Text name, Outcome outcome) {

    Charset charset = CHARSETS.get(name, outcome);
    if (charset == null
        || text.length() == 0
        || (charset.equals(StandardCharsets.UTF_8) && Utf8.isValid(text))) {
      return text;
    }
    try {
      ByteBuffer bytes = charset.newEncoder().encode(CharBuffer.wrap(text.toString()));
      byte[] encoded = new byte[bytes.remaining()];
      bytes.get(encoded);
      return Text.wrap(encoded);
    } catch (CharacterCodingException unmappable) {
      return malformed(charset, outcome);
    }
  }

  static TextView decode(TextView bytes, Text name, Outcome outcome) {
    Charset charset = CHARSETS.get(name, outcome);
    if (charset == null || charset.equals(StandardCharsets.UTF_8)) {
      return charset == null || Utf8.isValid(bytes) ? bytes : malformed(charset, outcome);
    }
    try {
      return Text.of(
          charset.newDecoder().decode(ByteBuffer.wrap(bytes.toText().bytes())).toString());
    } catch (CharacterCodingException malformed) {
      return malformed(charset, outcome);
    }
  }

  private static Text malformed(Charset charset, Outcome outcome) {
    outcome.fail(
        "MALFORMED_CHARACTER_CODING",
        "The value has a character that is not valid in %s.",
        charset);
    return Text.EMPTY;
  }

  private static PatternCache.Compiled<Charset> findCharset(String name) {
    return NAMES.contains(name.toUpperCase(Locale.ROOT))
        ? PatternCache.Compiled.of(Charset.forName(name.toUpperCase(Locale.ROOT)))
        : PatternCache.Compiled.refused(
            "INVALID_PARAMETER_VALUE.CHARSET",
            "The character set '" + name + "' is none of " + String.join(", ", NAMES) + ".");
  }
}
