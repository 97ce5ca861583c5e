package dev.arrayfuse.internal.expr.function.hash;

import static dev.arrayfuse.internal.expr.function.table.Implementation.method;
import static dev.arrayfuse.internal.expr.function.table.Signature.Takes.ANY;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Array;
import dev.arrayfuse.internal.expr.DataType.Decimal;
import dev.arrayfuse.internal.expr.DataType.MapOf;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.expr.DataType.Struct;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Interrupts;
import dev.arrayfuse.internal.expr.NullRule;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.function.table.CallRule;
import dev.arrayfuse.internal.expr.function.table.FunctionTable;
import dev.arrayfuse.internal.expr.function.table.Implementation;
import dev.arrayfuse.internal.expr.function.table.Signature.Returns;
import dev.arrayfuse.internal.expr.function.table.Site;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// `hash` and `xxhash64`. Each leaf value is hashed with the hash so far as its seed, and a null
/// leaves that as it is.
public final class HashFunctions {
  /// A hash function over the three shapes of value. One of 32 bits keeps them in the low half.
  interface Hasher {
    long ofInt(int value, long seed);

    long ofLong(long value, long seed);

    long ofBytes(TextView bytes, long seed);
  }

  private static final long SEED = 42;
  private static final int MAX_LONG_DIGITS = 18;
  private static final Hasher MURMUR3 = new Murmur3();
  private static final Hasher XXHASH64 = new XxHash64();

  private HashFunctions() {}

  public static void addTo(FunctionTable table) {
    Digests.addTo(table);
    table.add(
        "hash",
        "x, ...",
        Returns.INT.from(ANY).orMore(),
        rule(method(HashFunctions::hash).or(method(HashFunctions::hashTexts)), Simple.INT));
    table.add(
        "xxhash64",
        "x, ...",
        Returns.BIGINT.from(ANY).orMore(),
        rule(
            method(HashFunctions::xxhash64).or(method(HashFunctions::xxhash64Texts)),
            Simple.BIGINT));
  }

  static int hash(Site site, @Nullable Object[] values) {
    return (int) all(MURMUR3, site, values);
  }

  static long xxhash64(Site site, @Nullable Object[] values) {
    return all(XXHASH64, site, values);
  }

  static int hashTexts(@Nullable TextView[] texts) {
    return (int) all(MURMUR3, texts);
  }

  static long xxhash64Texts(@Nullable TextView[] texts) {
    return all(XXHASH64, texts);
  }

  private static long all(Hasher hasher, @Nullable TextView[] texts) {
    long hash = SEED;
    for (TextView text : texts) {
      hash = text == null ? hash : hasher.ofBytes(text, hash);
    }
    return hash;
  }

  private static CallRule rule(Implementation method, DataType result) {
    return (call, arguments) -> {
      for (Expr argument : arguments) {
        if (Types.contains(argument.type(), MapOf.class::isInstance)) {
          throw call.error(
              "DATATYPE_MISMATCH.HASH_MAP_TYPE",
              "A map cannot be hashed, since equal maps may differ in order.");
        }
      }
      return call.link(method.nulls(NullRule.ACCEPT), result, arguments);
    };
  }

  private static long all(Hasher hasher, Site site, @Nullable Object[] values) {
    long hash = SEED;
    for (int i = 0; i < values.length; i++) {
      hash = mix(hasher, site.parameters().get(i), values[i], hash);
    }
    return hash;
  }

  private static long mix(Hasher hasher, DataType type, @Nullable Object value, long seed) {
    return switch (value) {
      case null -> seed;
      case Long number -> hasher.ofLong(number, seed);
      case Text text -> hasher.ofBytes(text, seed);
      case Boolean truth -> hasher.ofInt(truth ? 1 : 0, seed);
      // Adding zero makes the two zeros one.
      case Float number -> hasher.ofInt(Float.floatToIntBits(number + 0f), seed);
      case Double number -> hasher.ofLong(Double.doubleToLongBits(number + 0d), seed);
      case BigDecimal number ->
          ((Decimal) type).precision() <= MAX_LONG_DIGITS
              ? hasher.ofLong(number.unscaledValue().longValue(), seed)
              : hasher.ofBytes(Text.wrap(number.unscaledValue().toByteArray()), seed);
      case List<?> parts -> {
        Interrupts.check();
        long hash = seed;
        for (int i = 0; i < parts.size(); i++) {
          DataType part =
              type instanceof Struct struct
                  ? struct.fields().get(i).type()
                  : ((Array) type).element();
          hash = mix(hasher, part, parts.get(i), hash);
        }
        yield hash;
      }
      default -> hasher.ofInt(((Number) value).intValue(), seed);
    };
  }
}
