package dev.arrayfuse.internal.hof.lower.collection;

import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.operand.Toolkit;
import dev.arrayfuse.internal.hof.lower.value.Contents;
import dev.arrayfuse.internal.hof.lower.value.Elements;
import dev.arrayfuse.internal.hof.lower.value.Origin;
import dev.arrayfuse.internal.hof.lower.value.Sweep;

/// `flatten`. Its size is a sum, and an output is stored by two nested loops, so neither makes an
/// object. Only a lambda or an index reads the list that the scalar method makes.
public record Flattening(Toolkit kit) {
  /// Lowers it.
  ///
  /// @param boxed what the scalar method gives
  public Elements lower(Contents nested, Elements boxed) {
    if (kit.boxes().isBoxed(nested)) {
      return boxed;
    }
    Builder ir = kit.ir();
    Sweep sweep = kit.arrays().sweep(nested, nested.level());
    Elements inner = (Elements) sweep.element();
    Value size = ir.convert(kit.arrays().size(inner.contents()), Lane.I64);
    Value total = sweep.combine(Reduction.SUM, ir.bool(true), size);
    Value valid = ir.not(sweep.any(ir.not(inner.valid())));
    Value fits = ir.le(total, ir.i64(Limits.ARRAY_LENGTH));
    Value exists = ir.and(valid, fits);
    Contents flat =
        new Contents(
            ir.select(exists, ir.convert(total, Lane.I32), ir.i32(0)),
            boxed.contents().level().inner(nested.level()),
            false,
            Origin.NONE,
            boxed.contents()::at);
    kit.boxes().sameList(flat, boxed.contents());
    kit.arrays().flattens(flat, nested, fits);
    return new Elements(flat, exists, ir.and(valid, ir.not(fits)), false);
  }
}
