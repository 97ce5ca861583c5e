package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Sink.Store;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.number.DecimalArithmetic;
import dev.arrayfuse.internal.hof.lower.operand.Toolkit;
import dev.arrayfuse.internal.hof.lower.value.Coded;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Fields;
import dev.arrayfuse.internal.hof.lower.value.IrTypes;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.Sweep;
import dev.arrayfuse.internal.hof.lower.value.WideDecimal;
import dev.arrayfuse.internal.hof.math.Int128;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/// Makes the stores that hold an output.
record Outputs(Toolkit kit) {
  /// The stores of a value for each row.
  ///
  /// @param kept the rows whose elements and bytes are wanted
  Layout store(Lowered value, DataType type, Value kept) {
    Value always = kit.ir().bool(true);
    boolean empty =
        value instanceof Elements array
            && kit.inputs().isEmptyWhenDropped(array.contents().length());
    return store(value, type, kit.arrays().rows(), always, empty ? always : kept);
  }

  /// Stores a value at each position of the sweep that is `included`, and what it holds at those
  /// that are `live`.
  private Layout store(Lowered value, DataType type, Sweep sweep, Value included, Value live) {
    if (type == Simple.VOID) {
      return new Layout.Nulls();
    }
    Builder ir = kit.ir();
    Store validity = sweep.store(included, value.valid(), Storage.BIT);
    Value present =
        value instanceof Elements array && array.emptyWhenNull()
            ? live
            : ir.and(live, value.valid());
    return switch (value) {
      case Elements array -> {
        Sweep inner = kit.arrays().sweepToStore(array.contents(), sweep.domain());
        Layout elements =
            store(
                inner.element(),
                Objects.requireNonNull(IrTypes.element(type)),
                inner,
                present,
                ir.and(inner.keep(), present));
        yield new Layout.Lists(
            validity,
            lengths(kit.arrays().size(array.contents()), sweep, included, present),
            elements);
      }
      case Fields struct -> {
        List<DataType.Field> fields = ((DataType.Struct) type).fields();
        yield new Layout.Structs(
            validity,
            IntStream.range(0, fields.size())
                .mapToObj(
                    i ->
                        store(
                            struct.fields().get(i), fields.get(i).type(), sweep, included, present))
                .toList());
      }
      case Scalar _ when IrTypes.isText(type) && kit.inputs().coded(value) != null -> {
        Coded coded = Objects.requireNonNull(kit.inputs().coded(value));
        yield new Layout.Codes(
            validity, sweep.store(included, coded.code(), Storage.I32), coded.slot());
      }
      case Scalar text when IrTypes.isText(type) ->
          new Layout.Texts(
              validity,
              lengths(kit.texts().length(text.value()), sweep, included, present),
              bytes(text.value(), sweep, present));
      case Scalar _ when type instanceof DataType.Decimal ->
          decimals(value, validity, sweep, included);
      case WideDecimal _ -> decimals(value, validity, sweep, included);
      case Scalar scalar ->
          new Layout.Scalars(
              validity, sweep.store(included, scalar.value(), IrTypes.storage(type)));
    };
  }

  private Layout decimals(Lowered value, Store validity, Sweep sweep, Value included) {
    Int128 unscaled = DecimalArithmetic.unscaled(kit.ir(), value);
    return new Layout.Decimals(
        validity,
        sweep.store(included, unscaled.low(), Storage.I64),
        sweep.store(included, unscaled.high(), Storage.I64));
  }

  private Store lengths(Value length, Sweep sweep, Value included, Value present) {
    return sweep.store(included, kit.ir().select(present, length, kit.ir().i32(0)), Storage.I32);
  }

  private Store bytes(Value text, Sweep sweep, Value present) {
    Contents bytes = kit.texts().bytes(text);
    // What is hashed or sorted is on the CPU anyway, which copies a string in one piece.
    if (bytes == null || sweep.origin().arrangements() > 0) {
      return sweep.store(present, text, Storage.I8);
    }
    Sweep inner = kit.arrays().sweep(bytes, sweep.domain());
    return inner.store(present, ((Scalar) inner.element()).value(), Storage.I8);
  }
}
