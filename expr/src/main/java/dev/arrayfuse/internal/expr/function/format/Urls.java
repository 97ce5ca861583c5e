package dev.arrayfuse.internal.expr.function.format;

import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextBuilder;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.function.table.PatternCache;
import dev.arrayfuse.internal.expr.function.table.Site;
import dev.arrayfuse.internal.expr.function.text.InterruptibleString;
import dev.arrayfuse.internal.expr.function.text.Strings;
import dev.arrayfuse.internal.expr.function.text.Utf8;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/// The parts of a URL, as `java.net.URI` finds them, and the encoding of forms.
final class Urls {
  /// No part of a URI may hold these, nor a control character.
  private static final String ILLEGAL = " \"<>\\^`{|}";

  private static final PatternCache<Pattern> KEYS = new PatternCache<>(Urls::compileKey);

  private Urls() {}

  static TextView part(Site site, TextView url, Text part, Outcome outcome) {
    URI uri = parse(site, url, outcome);
    return orNull(
        uri == null
            ? null
            : switch (part.toString()) {
              case "HOST" -> uri.getHost();
              case "PATH" -> uri.getRawPath();
              case "QUERY" -> uri.getRawQuery();
              case "REF" -> uri.getRawFragment();
              case "PROTOCOL" -> uri.getScheme();
              case "FILE" ->
                  uri.getRawQuery() == null
                      ? uri.getRawPath()
                      : uri.getRawPath() + "?" + uri.getRawQuery();
              case "AUTHORITY" -> uri.getRawAuthority();
              case "USERINFO" -> uri.getRawUserInfo();
              default -> null;
            },
        outcome);
  }

  /// As in Spark, the key is a regular expression.
  static TextView parameter(Site site, TextView url, Text part, Text key, Outcome outcome) {
    URI uri = part.toString().equals("QUERY") ? parse(site, url, outcome) : null;
    Pattern pattern = uri == null || uri.getRawQuery() == null ? null : KEYS.get(key, outcome);
    Matcher found =
        uri == null || pattern == null
            ? null
            : pattern.matcher(new InterruptibleString(uri.getRawQuery()));
    return orNull(found != null && found.find() ? found.group(2) : null, outcome);
  }

  static TextView encode(TextView written, Outcome outcome) {
    TextView text = Utf8.repaired(written);
    TextBuilder encoded = outcome.newText();
    for (int i = 0; i < text.length(); i++) {
      byte value = text.byteAt(i);
      if (value > 0 && (Character.isLetterOrDigit(value) || "-_.* ".indexOf(value) >= 0)) {
        encoded.append(value == ' ' ? '+' : value);
      } else if (Strings.isTooLarge(encoded.length() + 3L, outcome)) {
        break;
      } else {
        Radixes.appendHex(encoded.append('%'), value);
      }
    }
    return encoded.finish();
  }

  static TextView decode(TextView written, Outcome outcome) {
    TextView text = Utf8.repaired(written);
    TextBuilder decoded = outcome.newText();
    for (int i = 0; i < text.length(); i++) {
      byte value = text.byteAt(i);
      if (value != '%') {
        decoded.append(value == '+' ? ' ' : value);
      } else if (isEscape(text, i)) {
        decoded.append(
            HexFormat.fromHexDigit(text.byteAt(i + 1)) << 4
                | HexFormat.fromHexDigit(text.byteAt(i + 2)));
        i += 2;
      } else {
        outcome.fail(
            "CANNOT_DECODE_URL",
            "In '%s', a `%%` lacks its two hexadecimal digits. Use try_url_decode to get NULL instead.",
            text);
        break;
      }
    }
    return Utf8.repaired(decoded.finish());
  }

  private static @Nullable URI parse(Site site, TextView url, Outcome outcome) {
    URI uri;
    try {
      uri = isPlainlyMalformed(url) ? null : new URI(url.toString());
    } catch (URISyntaxException malformed) {
      uri = null;
    }
    if (uri == null) {
      site.failOrNull(
          outcome, "INVALID_URL", "'%s' is not a URL. Use try_parse_url to get NULL instead.", url);
    }
    return uri;
  }

  /// Spares most dirty data the exception. Within the brackets of an address, a `%` is no escape.
  private static boolean isPlainlyMalformed(TextView url) {
    boolean hasBracket = false;
    for (int i = 0; i < url.length(); i++) {
      byte value = url.byteAt(i);
      hasBracket |= value == '[';
      if ((value >= 0 && value < ' ')
          || ILLEGAL.indexOf(value) >= 0
          || (value == ':' && i == 0)
          || (value == '%' && !hasBracket && !isEscape(url, i))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isEscape(TextView text, int at) {
    return at + 2 < text.length()
        && HexFormat.isHexDigit(text.byteAt(at + 1))
        && HexFormat.isHexDigit(text.byteAt(at + 2));
  }

  private static TextView orNull(@Nullable String text, Outcome outcome) {
    if (text == null) {
      outcome.setNull();
    }
    return text == null ? Text.EMPTY : Text.of(text);
  }

  private static PatternCache.Compiled<Pattern> compileKey(String key) {
    try {
      return PatternCache.Compiled.of(Pattern.compile("(&|^)" + key + "=([^&]*)"));
    } catch (PatternSyntaxException e) {
      return PatternCache.Compiled.refused(
          "INVALID_PARAMETER_VALUE.PATTERN",
          "The key '" + key + "' is a malformed regular expression: " + e.getDescription() + ".");
    }
  }
}
