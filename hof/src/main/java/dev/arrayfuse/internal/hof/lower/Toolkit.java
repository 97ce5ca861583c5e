package dev.arrayfuse.internal.hof.lower;

import dev.arrayfuse.internal.hof.ir.Builder;

/// The parts of one projection's lowering that know nothing of expressions.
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
    Ordering ordering) {
  static Toolkit create(Builder ir, Attribution attribution, int firstConstantSlot) {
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
        new Literals(ir, choices, inputs, texts, firstConstantSlot),
        new Ordering(ir, arrays, choices, texts));
  }
}
