package dev.arrayfuse.internal.hof.hash;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.hof.ir.Storage;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Boxed values as the keys of [Chains]. Two values of one type have the same key exactly when
/// Spark takes them for equal.
public final class BoxedKeys {

  private BoxedKeys() {}

  /// Whether values of that type have a word for a key. The others have bytes.
  public static boolean isWord(DataType type) {
    return type instanceof DataType.Decimal decimal
        ? decimal.precision() <= Storage.I64_DIGITS
        : type != Simple.STRING && type != Simple.BINARY && !Types.isNested(type);
  }

  /// The index of a key that is no word, in a table of such keys.
  public static int find(long table, Object key) {
    byte[] bytes = bytes(key);
    try (Arena arena = Arena.ofConfined()) {
      long address = arena.allocate(bytes.length).copyFrom(MemorySegment.ofArray(bytes)).address();
      return Chains.findBytes(table, address, bytes.length);
    }
  }

  /// The word that the lowering computes: for a float, an integer that sorts as it does.
  static long word(Object key) {
    return switch (key) {
      case Boolean flag -> flag ? 1 : 0;
      case Float number when number.isNaN() -> Integer.MAX_VALUE;
      case Double number when number.isNaN() -> Long.MAX_VALUE;
      case Float number -> Float.floatToRawIntBits(Math.abs(number)) * (number < 0 ? -1L : 1L);
      case Double number -> Double.doubleToRawLongBits(Math.abs(number)) * (number < 0 ? -1 : 1);
      case BigDecimal decimal -> decimal.unscaledValue().longValueExact();
      default -> ((Number) key).longValue();
    };
  }

  static byte[] bytes(Object key) {
    if (key instanceof Text text) {
      return text.bytes();
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    write(key, out);
    return out.toByteArray();
  }

  private static void write(@Nullable Object part, ByteArrayOutputStream out) {
    out.write(part == null ? 0 : 1);
    switch (part) {
      case null -> {}
      case List<?> parts -> {
        writeNumber(parts.size(), out);
        parts.forEach(each -> write(each, out));
      }
      case Text text -> writeBytes(text.bytes(), out);
      case BigDecimal decimal -> writeBytes(decimal.unscaledValue().toByteArray(), out);
      default -> writeNumber(word(part), out);
    }
  }

  private static void writeBytes(byte[] bytes, ByteArrayOutputStream out) {
    writeNumber(bytes.length, out);
    out.writeBytes(bytes);
  }

  /// Seven bits to a byte, so that a key of a few small numbers fits its entry.
  private static void writeNumber(long number, ByteArrayOutputStream out) {
    long rest = number;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      out.write((int) rest | 0x80);
    }
    out.write((int) rest);
  }
}
