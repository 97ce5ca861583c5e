package dev.arrayfuse.internal.hof.lower.operand;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.lower.number.Arithmetic;
import dev.arrayfuse.internal.hof.lower.object.Boxes;
import dev.arrayfuse.internal.hof.lower.object.Invoker;
import dev.arrayfuse.internal.hof.lower.text.GrowingTexts;
import dev.arrayfuse.internal.hof.lower.text.TextArrays;
import dev.arrayfuse.internal.hof.lower.text.Texts;
import dev.arrayfuse.internal.hof.lower.value.ArrayAccess;
import dev.arrayfuse.internal.hof.lower.value.Attribution;
import dev.arrayfuse.internal.hof.lower.value.Choices;
import dev.arrayfuse.internal.hof.lower.value.ConstantInputs;
import dev.arrayfuse.internal.hof.lower.value.Target;

/// The parts of one projection's lowering that know nothing of expressions.
///
/// @param forDevice whether to keep to what a device has, where that is only slower
public record Toolkit(
    Builder ir,
    ArrayAccess arrays,
    Choices choices,
    Arithmetic arithmetic,
    Texts texts,
    TextArrays textArrays,
    GrowingTexts growingTexts,
    Boxes boxes,
    Invoker invoker,
    Inputs inputs,
    Literals literals,
    Ordering ordering,
    ConstantInputs constants,
    boolean forDevice) {
  public static Toolkit create(
      Builder ir, Attribution attribution, int firstConstantSlot, Target target) {
    ConstantInputs constants = new ConstantInputs(firstConstantSlot);
    ArrayAccess arrays = new ArrayAccess(ir, attribution);
    Choices choices = new Choices(ir);
    Boxes boxes = new Boxes(ir, arrays);
    Texts texts = new Texts(ir, arrays, boxes);
    Inputs inputs = new Inputs(ir, arrays, texts, constants, target.encoded());
    return new Toolkit(
        ir,
        arrays,
        choices,
        new Arithmetic(ir),
        texts,
        new TextArrays(ir, arrays),
        new GrowingTexts(ir),
        boxes,
        new Invoker(ir),
        inputs,
        new Literals(ir, choices, inputs, texts, constants),
        new Ordering(ir, arrays, choices, texts),
        constants,
        target.isDevice());
  }
}
