package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.hof.ir.Builder;

/// The parts of one projection's lowering that know nothing of expressions.
///
/// @param forDevice whether to keep to what a device has, where that is only slower
record Toolkit(
    Builder ir,
    Arrays arrays,
    Choices choices,
    Arithmetic arithmetic,
    Texts texts,
    Boxes boxes,
    Invoker invoker,
    Inputs inputs,
    Literals literals,
    Ordering ordering,
    Constants constants,
    boolean forDevice) {
  static Toolkit create(
      Builder ir, Attribution attribution, int firstConstantSlot, boolean forDevice) {
    Constants constants = new Constants(firstConstantSlot);
    Arrays arrays = new Arrays(ir, attribution);
    Choices choices = new Choices(ir);
    Texts texts = new Texts(ir, arrays);
    Inputs inputs = new Inputs(ir, arrays, texts);
    return new Toolkit(
        ir,
        arrays,
        choices,
        new Arithmetic(ir),
        texts,
        new Boxes(ir, arrays),
        new Invoker(ir),
        inputs,
        new Literals(ir, choices, inputs, texts, constants),
        new Ordering(ir, arrays, choices, texts),
        constants,
        forDevice);
  }
}
