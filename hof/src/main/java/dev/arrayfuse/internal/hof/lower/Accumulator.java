package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.operand.Toolkit;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Fields;
import dev.arrayfuse.internal.hof.lower.value.IrTypes;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.WideDecimal;
import dev.arrayfuse.internal.hof.math.Int128;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/// An ordered fold's accumulator as slots. A struct's fields have their own, and an array or a
/// string is held as an object, which lives for just as long as a step needs it.
record Accumulator(Toolkit kit, DataType type) {
  List<Value> slots(Lowered value) {
    List<Value> slots = new ArrayList<>();
    add(value, type, slots);
    return slots;
  }

  /// The inverse of [#slots], with no failure. It ignores slots past its own.
  Lowered value(List<Value> slots) {
    return take(type, slots.iterator());
  }

  private void add(Lowered value, DataType own, List<Value> slots) {
    slots.add(value.valid());
    switch (value) {
      case Scalar scalar ->
          slots.add(IrTypes.isText(own) ? kit.growingTexts().box(scalar) : scalar.value());
      case WideDecimal wide ->
          slots.addAll(List.of(wide.unscaled().carry(), wide.unscaled().low()));
      case Elements array -> slots.add(kit.boxes().box(array, own));
      case Fields struct -> {
        for (int i = 0; i < struct.fields().size(); i++) {
          add(struct.fields().get(i), ((DataType.Struct) own).fields().get(i).type(), slots);
        }
      }
    }
  }

  private Lowered take(DataType own, Iterator<Value> slots) {
    Value valid = slots.next();
    Value never = kit.ir().bool(false);
    if (own instanceof DataType.Struct(List<DataType.Field> fields)) {
      return new Fields(
          fields.stream().map(field -> take(field.type(), slots)).toList(), valid, never);
    }
    if (IrTypes.isWideDecimal(own)) {
      return new WideDecimal(new Int128(kit.ir(), slots.next(), slots.next()), valid, never);
    }
    Scalar scalar = new Scalar(slots.next(), valid, never);
    if (IrTypes.isText(own)) {
      return kit.growingTexts().unbox(scalar);
    }
    return scalar.value().lane() != Lane.REF ? scalar : kit.boxes().unbox(scalar, own);
  }
}
