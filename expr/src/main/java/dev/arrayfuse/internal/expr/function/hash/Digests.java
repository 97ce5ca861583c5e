package dev.arrayfuse.internal.expr.function.hash;

import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.BINARY;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.INT;

import dev.arrayfuse.internal.expr.Outcome;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextBuilder;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.zip.CRC32;

/// Checksums and message digests.
final class Digests {
  private static final int CHUNK = 4096;
  private static final ThreadLocal<Digests> OF_THREAD = ThreadLocal.withInitial(Digests::new);

  private final byte[] chunk = new byte[CHUNK];
  private final CRC32 checksum = new CRC32();
  private final Map<String, MessageDigest> algorithms = new HashMap<>();

  private Digests() {}

  static void addTo(FunctionTable table) {
    table.add("md5", "bytes", Returns.STRING.from(BINARY), method(Digests::md5));
    table.add("sha1 sha", "bytes", Returns.STRING.from(BINARY), method(Digests::sha1));
    table.add(
        "sha2",
        "bytes, bits",
        Returns.STRING.from(BINARY, INT.like("0", "224", "256", "384", "512", "1")),
        method(Digests::sha2));
    table.add("crc32", "bytes", Returns.BIGINT.from(BINARY), method(Digests::crc32));
  }

  static TextView md5(TextView bytes, Outcome outcome) {
    return OF_THREAD.get().digest("MD5", bytes, outcome);
  }

  static TextView sha1(TextView bytes, Outcome outcome) {
    return OF_THREAD.get().digest("SHA-1", bytes, outcome);
  }

  static TextView sha2(TextView bytes, int bits, Outcome outcome) {
    String algorithm =
        switch (bits) {
          case 224 -> "SHA-224";
          case 0, 256 -> "SHA-256";
          case 384 -> "SHA-384";
          case 512 -> "SHA-512";
          default -> null;
        };
    if (algorithm == null) {
      outcome.setNull();
      return Text.EMPTY;
    }
    return OF_THREAD.get().digest(algorithm, bytes, outcome);
  }

  static long crc32(TextView bytes) {
    Digests own = OF_THREAD.get();
    own.checksum.reset();
    for (int left = bytes.length(); left > 0; left -= CHUNK) {
      own.checksum.update(own.chunk, 0, own.load(bytes, left));
    }
    return own.checksum.getValue();
  }

  private TextView digest(String algorithm, TextView bytes, Outcome outcome) {
    try {
      MessageDigest digest = algorithms.get(algorithm);
      if (digest == null) {
        digest = MessageDigest.getInstance(algorithm);
        algorithms.put(algorithm, digest);
      }
      for (int left = bytes.length(); left > 0; left -= CHUNK) {
        digest.update(chunk, 0, load(bytes, left));
      }
      TextBuilder hex = outcome.newText();
      for (int i = 0, size = digest.digest(chunk, 0, CHUNK); i < size; i++) {
        hex.appendWord(
            HexFormat.of().toHighHexDigit(chunk[i])
                | HexFormat.of().toLowHexDigit(chunk[i]) << Byte.SIZE,
            2);
      }
      return hex.finish();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JDK lacks " + algorithm, e);
    }
  }

  /// Copies the next of the last `left` bytes to the chunk, and returns how many.
  private int load(TextView bytes, int left) {
    int count = Math.min(left, CHUNK);
    bytes.copyTo(bytes.length() - left, bytes.length() - left + count, chunk, 0);
    return count;
  }
}
