package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Routine;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.Contents.Slot;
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
final class Texts {
  /// The longest literal that is compared byte by byte with no loop.
  private static final int LONGEST_UNROLLED = 64;

  private final Builder ir;
  private final Arrays arrays;
  private final Invoker invoker;
  private final Map<Value, Contents> inputBytes = new HashMap<>();
  private final Map<Value, byte[]> literalBytes = new HashMap<>();

  Texts(Builder ir, Arrays arrays) {
    this.ir = ir;
    this.arrays = arrays;
    invoker = new Invoker(ir);
  }

  Value literal(Text text) {
    Value value =
        ir.invoke(
            new Routine("a string", MethodHandles.constant(Object.class, text)),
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
  Value input(Value address, Value length, Function<Value, Value> bytes) {
    Value value = invoker.helper("text", ir.bool(true), address, length);
    inputBytes.computeIfAbsent(value, _ -> contents(length, address, bytes));
    return value;
  }

  /// The `I8`s of a string of the input, or null for any other.
  @Nullable Contents bytes(Value text) {
    return inputBytes.get(text);
  }

  /// The address and length of a string of the input, or null for any other.
  @Nullable List<Value> span(Value text) {
    return inputBytes.containsKey(text) ? ((Node.Invoke) text.node()).arguments() : null;
  }

  /// One of two strings of the input, still known as its bytes. Null for any others.
  @Nullable Value select(Value condition, Value then, Value otherwise) {
    List<Value> first = span(then);
    List<Value> second = span(otherwise);
    if (first == null || second == null) {
      return null;
    }
    return input(
        ir.select(condition, first.getFirst(), second.getFirst()),
        ir.select(condition, first.getLast(), second.getLast()),
        index -> ir.select(condition, byteAt(then, index), byteAt(otherwise, index)));
  }

  Value length(Scalar text) {
    Contents bytes = bytes(text.value());
    return bytes != null ? bytes.length() : invoker.helper("octets", text.valid(), text.value());
  }

  /// The test on bytes, or null where only the objects can tell. So do the next three.
  @Nullable Value equal(Value left, Value right) {
    if (bytes(left) == null) {
      return bytes(right) == null ? null : equal(right, left);
    }
    Value prefix = startsWith(left, right);
    return prefix == null ? null : ir.and(prefix, ir.eq(knownLength(left), knownLength(right)));
  }

  @Nullable Value startsWith(Value text, Value part) {
    return isKnown(text, part) ? matches(text, part, ir.i32(0)) : null;
  }

  @Nullable Value endsWith(Value text, Value part) {
    return isKnown(text, part)
        ? matches(text, part, ir.sub(knownLength(text), knownLength(part)))
        : null;
  }

  @Nullable Value contains(Value text, Value part) {
    if (!isKnown(text, part)) {
      return null;
    }
    Value places =
        ir.apply(
            Op.MAX, ir.add(ir.sub(knownLength(text), knownLength(part)), ir.i32(1)), ir.i32(0));
    Sweep sweep = arrays.count(places, text.domain().inner(part.domain()));
    return sweep.any(matches(text, part, sweep.index()));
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
        index ->
            new Slot(ir.bool(true), new Scalar(bytes.apply(index), ir.bool(true), ir.bool(false))));
  }
}
