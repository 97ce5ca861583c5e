package dev.arrayfuse.internal.hof.lower.text;

import dev.arrayfuse.internal.hof.ir.Arrangement;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.object.BoxingMethods;
import dev.arrayfuse.internal.hof.lower.object.Invoker;
import dev.arrayfuse.internal.hof.lower.value.ArrayAccess;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.Contents.Slot;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Origin;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import dev.arrayfuse.internal.hof.lower.value.Sweep;

/// Converts between arrays of strings and the native lists that functions such as `array_join` take
/// and `split` returns.
public record TextArrays(Builder ir, ArrayAccess arrays) {
  /// The address of the list.
  public Value list(Contents strings) {
    Sweep sweep = arrays.sweep(strings, strings.level());
    Scalar element = (Scalar) sweep.element();
    return sweep.arrange(Arrangement.STRINGS, element.valid(), element.value().parts());
  }

  /// The array that a list holds, with its validity and failure.
  public Elements elements(Scalar list) {
    Invoker invoker = new Invoker(ir);
    Value valid = list.valid();
    Contents contents =
        new Contents(
            invoker.helper(BoxingMethods.COUNT, valid, list.value()),
            list.level(),
            false,
            Origin.NONE,
            index ->
                new Slot(
                    ir.bool(true),
                    invoker.nullableHelper(BoxingMethods.PART, valid, list.value(), index)));
    return new Elements(contents, valid, list.failed(), true);
  }
}
