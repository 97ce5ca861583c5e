package dev.arrayfuse.internal.hof.lower.text;

import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.object.Boxes;
import dev.arrayfuse.internal.hof.lower.object.BoxingMethods;
import dev.arrayfuse.internal.hof.lower.value.ArrayAccess;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.Contents.Slot;
import dev.arrayfuse.internal.hof.lower.value.Origin;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.Sweep;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Strings and binaries. Each is the address and length of its bytes. One of the input is also
/// known as an array of those bytes, and tests on that are plain operations, which a device can
/// run.
public final class Texts {
  /// Ways to read a string of a column that are faster than a byte at a time.
  public interface Reader {
    /// See [dev.arrayfuse.internal.hof.ir.Source.Part#HEAD_WORDS].
    Value word(int number, boolean fromEnd);

    /// The byte that lies `offset` after each index of the walk, which must be within the string.
    Value byteAhead(Domain walk, int offset);
  }

  /// The longest literal that is compared with no loop.
  private static final int LONGEST_UNROLLED = 64;

  /// The longest literal that a computed string is compared with by words, each of which is a call.
  private static final int LONGEST_BY_WORDS = 2 * Long.BYTES;

  private final Builder ir;
  private final ArrayAccess arrays;
  private final Boxes boxes;
  private final Map<Text, Value> literals = new HashMap<>();
  private final Map<Value, Contents> inputBytes = new HashMap<>();
  private final Map<Value, byte[]> literalBytes = new HashMap<>();
  private final Map<Value, Reader> readers = new HashMap<>();

  public Texts(Builder ir, ArrayAccess arrays, Boxes boxes) {
    this.ir = ir;
    this.arrays = arrays;
    this.boxes = boxes;
  }

  public void addReader(Value text, Reader reader) {
    readers.putIfAbsent(text, reader);
  }

  public Value literal(Text text) {
    Value value = literals.computeIfAbsent(text, boxes::constant);
    if (text.length() <= LONGEST_UNROLLED) {
      literalBytes.put(value, text.bytes());
    }
    return value;
  }

  /// A string of the input.
  ///
  /// @param address that of its first byte
  /// @param bytes loads the byte with an index
  public Value input(Value address, Value length, Function<Value, Value> bytes) {
    Value value = ir.span(address, length);
    inputBytes.computeIfAbsent(value, _ -> contents(length, address, bytes));
    return value;
  }

  /// The `I8`s of a string of the input, or null for any other.
  public @Nullable Contents bytes(Value text) {
    return inputBytes.get(text);
  }

  /// Has a computed string read as those bytes from now on, by all but routines.
  public void spell(Value text, Contents bytes) {
    inputBytes.put(text, bytes);
  }

  /// Those of a string of the input or of a short literal, or null.
  public @Nullable Contents bytesOrLiteral(Value text) {
    byte[] literal = literalBytes.get(text);
    return literal == null
        ? bytes(text)
        : contents(
            ir.i32(literal.length),
            ir.i32(0),
            index -> {
              Value value = ir.i32(0);
              for (int i = 0; i < literal.length; i++) {
                value = ir.select(ir.eq(index, ir.i32(i)), ir.i32(literal[i]), value);
              }
              return value;
            });
  }

  public Value length(Value text) {
    return inputBytes.containsKey(text) ? known(text).length() : text.parts().getLast();
  }

  /// The string as an argument of a routine that takes nulls.
  public Value orNull(Value text, Value valid) {
    Value some = valid.isConstant(0) ? ir.constant(Lane.TEXT, 0) : text;
    return ir.span(some.parts().getFirst(), ir.select(valid, some.parts().getLast(), ir.i32(-1)));
  }

  /// An `I32` with the sign of their order, where it is `wanted`.
  public Value compare(Value left, Value right, Value wanted) {
    return ir.invoke(BoxingMethods.COMPARE, List.of(left, right), wanted);
  }

  public Value equal(Value left, Value right) {
    if (literalBytes.containsKey(left) && !literalBytes.containsKey(right)) {
      return equal(right, left);
    }
    Value sameLength = ir.eq(length(left), length(right));
    Value prefix = startsWith(left, right);
    return ir.and(
        sameLength, prefix != null ? prefix : ir.eq(compare(left, right, sameLength), ir.i32(0)));
  }

  /// The test as plain operations, or null where only the scalar method can tell. So are the next
  /// two.
  public @Nullable Value startsWith(Value text, Value part) {
    byte[] literal = literalBytes.get(part);
    if (bytes(text) == null && literal != null && literal.length <= LONGEST_BY_WORDS) {
      // Every test of this string against a literal shares these looks at it.
      return matchesWords(
          text,
          literal,
          false,
          number ->
              ir.invoke(
                  BoxingMethods.WORD, List.of(text, ir.i32(number * Long.BYTES)), ir.bool(true)));
    }
    return isKnown(text, part) ? matchesAtAnEnd(text, part, false) : null;
  }

  public @Nullable Value endsWith(Value text, Value part) {
    return isKnown(text, part) ? matchesAtAnEnd(text, part, true) : null;
  }

  public @Nullable Value contains(Value text, Value part) {
    if (!isKnown(text, part)) {
      return null;
    }
    Value places =
        ir.apply(Op.MAX, ir.add(ir.sub(length(text), length(part)), ir.i32(1)), ir.i32(0));
    Sweep sweep = arrays.count(places, text.domain().inner(part.domain()));
    byte[] literal = literalBytes.get(part);
    Reader reader = readers.get(text);
    if (literal == null || reader == null) {
      return sweep.any(matches(text, part, sweep.index()));
    }
    Value matches = ir.bool(true);
    for (int i = 0; i < literal.length; i++) {
      matches = ir.and(matches, ir.eq(reader.byteAhead(sweep.domain(), i), ir.i32(literal[i])));
    }
    return sweep.any(matches);
  }

  private Value matchesAtAnEnd(Value text, Value part, boolean fromEnd) {
    byte[] literal = literalBytes.get(part);
    Reader reader = readers.get(text);
    if (literal == null || reader == null) {
      return matches(text, part, fromEnd ? ir.sub(length(text), length(part)) : ir.i32(0));
    }
    return matchesWords(text, literal, fromEnd, number -> reader.word(number, fromEnd));
  }

  private Value matchesWords(
      Value text, byte[] literal, boolean fromEnd, IntFunction<Value> words) {
    Value matches = ir.le(ir.i32(literal.length), length(text));
    for (int number = 0; number * Long.BYTES < literal.length; number++) {
      int first = fromEnd ? literal.length - (number + 1) * Long.BYTES : number * Long.BYTES;
      long word = 0;
      long mask = 0;
      for (int i = Math.max(first, 0); i < Math.min(first + Long.BYTES, literal.length); i++) {
        word |= (literal[i] & 0xFFL) << (Byte.SIZE * (i - first));
        mask |= 0xFFL << (Byte.SIZE * (i - first));
      }
      matches = ir.and(matches, ir.eq(ir.and(words.apply(number), ir.i64(mask)), ir.i64(word)));
    }
    return matches;
  }

  private boolean isKnown(Value text, Value part) {
    return inputBytes.containsKey(text)
        && (inputBytes.containsKey(part) || literalBytes.containsKey(part));
  }

  /// Whether `part` lies within `text` at that offset.
  private Value matches(Value text, Value part, Value offset) {
    Value length = length(part);
    Value matches = ir.and(ir.le(ir.i32(0), offset), ir.le(length, ir.sub(length(text), offset)));
    byte[] literal = literalBytes.get(part);
    if (literal == null) {
      Sweep sweep =
          arrays.count(
              ir.select(matches, length, ir.i32(0)),
              matches.domain().inner(text.domain()).inner(part.domain()));
      Value differs =
          ir.not(ir.eq(byteAt(text, ir.add(offset, sweep.index())), byteAt(part, sweep.index())));
      return ir.and(matches, ir.not(sweep.any(differs)));
    }
    for (int i = 0; i < literal.length; i++) {
      matches =
          ir.and(
              matches,
              ir.eq(byteAt(text, ir.add(offset, ir.i32(i))), ir.constant(Lane.I32, literal[i])));
    }
    return matches;
  }

  private Value byteAt(Value text, Value index) {
    return ((Scalar) known(text).at(index).element()).value();
  }

  private Contents known(Value text) {
    return Objects.requireNonNull(bytes(text));
  }

  private Contents contents(Value length, Value address, Function<Value, Value> bytes) {
    return new Contents(
        length,
        address.domain(),
        false,
        Origin.NONE,
        index -> new Slot(ir.bool(true), Scalar.of(ir, bytes.apply(index))));
  }
}
