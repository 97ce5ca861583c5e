package dev.arrayfuse.internal.hof.lower.text;

import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Domain;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Routine;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.object.Invoker;
import dev.arrayfuse.internal.hof.lower.object.Spans;
import dev.arrayfuse.internal.hof.lower.value.ArrayAccess;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.Contents.Slot;
import dev.arrayfuse.internal.hof.lower.value.Origin;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.Sweep;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Strings and binaries. Each is a `REF`, but one that comes from the input is also known as its
/// bytes there. Tests on those bytes make no object, and can run on a device: the `REF` is then
/// never used, and so never computed.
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

  private final Builder ir;
  private final ArrayAccess arrays;
  private final Invoker invoker;
  private final Map<Value, Contents> inputBytes = new HashMap<>();
  private final Map<Value, byte[]> literalBytes = new HashMap<>();

  private final Map<Value, Reader> readers = new HashMap<>();
  private final BufferedTexts buffered;

  public Texts(Builder ir, ArrayAccess arrays) {
    this.ir = ir;
    this.arrays = arrays;
    invoker = new Invoker(ir);
    buffered = new BufferedTexts(ir);
  }

  public BufferedTexts buffered() {
    return buffered;
  }

  public void addReader(Value text, Reader reader) {
    readers.putIfAbsent(text, reader);
  }

  public Value literal(Text text) {
    Value value =
        ir.invoke(
            new Routine(Routine.BOXING, MethodHandles.constant(Object.class, text)),
            List.of(),
            ir.bool(true));
    if (text.bytes().length <= LONGEST_UNROLLED) {
      literalBytes.put(value, text.bytes());
    }
    return value;
  }

  /// A string of the input.
  ///
  /// @param address that of its first byte
  /// @param bytes loads the byte with an index
  public Value input(Value address, Value length, Function<Value, Value> bytes) {
    Value value = invoker.helper("text", ir.bool(true), address, length);
    inputBytes.computeIfAbsent(value, _ -> contents(length, address, bytes));
    return value;
  }

  /// The `I8`s of a string of the input, or null for any other.
  public @Nullable Contents bytes(Value text) {
    return inputBytes.get(text);
  }

  /// One of two strings of the input, still known as its bytes. Null for any others.
  public @Nullable Value select(Value condition, Value then, Value otherwise) {
    List<Value> first = Spans.of(then);
    List<Value> second = Spans.of(otherwise);
    if (first == null || second == null) {
      return null;
    }
    return input(
        ir.select(condition, first.getFirst(), second.getFirst()),
        ir.select(condition, first.getLast(), second.getLast()),
        index -> ir.select(condition, byteAt(then, index), byteAt(otherwise, index)));
  }

  public Value length(Scalar text) {
    Contents bytes = bytes(text.value());
    return bytes != null ? bytes.length() : invoker.helper("octets", text.valid(), text.value());
  }

  /// The test on bytes, or null where only the objects can tell. So do the next three.
  public @Nullable Value equal(Value left, Value right) {
    if (bytes(left) == null) {
      return bytes(right) == null ? null : equal(right, left);
    }
    Value prefix = startsWith(left, right);
    return prefix == null ? null : ir.and(prefix, ir.eq(knownLength(left), knownLength(right)));
  }

  public @Nullable Value startsWith(Value text, Value part) {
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
        ir.apply(
            Op.MAX, ir.add(ir.sub(knownLength(text), knownLength(part)), ir.i32(1)), ir.i32(0));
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
      return matches(
          text, part, fromEnd ? ir.sub(knownLength(text), knownLength(part)) : ir.i32(0));
    }
    Value matches = ir.le(knownLength(part), knownLength(text));
    for (int number = 0; number * Long.BYTES < literal.length; number++) {
      int first = fromEnd ? literal.length - (number + 1) * Long.BYTES : number * Long.BYTES;
      long word = 0;
      long mask = 0;
      for (int i = Math.max(first, 0); i < Math.min(first + Long.BYTES, literal.length); i++) {
        word |= (literal[i] & 0xFFL) << (Byte.SIZE * (i - first));
        mask |= 0xFFL << (Byte.SIZE * (i - first));
      }
      matches =
          ir.and(matches, ir.eq(ir.and(reader.word(number, fromEnd), ir.i64(mask)), ir.i64(word)));
    }
    return matches;
  }

  private boolean isKnown(Value text, Value part) {
    return inputBytes.containsKey(text)
        && (inputBytes.containsKey(part) || literalBytes.containsKey(part));
  }

  private Value knownLength(Value text) {
    byte[] literal = literalBytes.get(text);
    return literal != null ? ir.i32(literal.length) : known(text).length();
  }

  /// Whether `part` lies within `text` at that offset.
  private Value matches(Value text, Value part, Value offset) {
    Value length = knownLength(part);
    Value matches =
        ir.and(ir.le(ir.i32(0), offset), ir.le(length, ir.sub(knownLength(text), offset)));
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
