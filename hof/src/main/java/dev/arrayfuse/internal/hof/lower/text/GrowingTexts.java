package dev.arrayfuse.internal.hof.lower.text;

import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.hof.lower.object.Invoker;
import dev.arrayfuse.internal.hof.lower.value.Lowered;
import dev.arrayfuse.internal.hof.lower.value.Scalar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Holds the strings of an accumulator as [GrowingText]s. Their bytes are put together only for a
/// function that reads them.
public final class GrowingTexts {
  private final Builder ir;
  private final Invoker invoker;

  /// The object behind each such string.
  private final Map<Value, Value> objects = new HashMap<>();

  public GrowingTexts(Builder ir) {
    this.ir = ir;
    invoker = new Invoker(ir);
  }

  /// The `REF` for a slot, which is null where the string is.
  public Value box(Scalar text) {
    return box(text.value(), text.valid());
  }

  private Value box(Value text, Value valid) {
    Value object = objects.get(text);
    if (object != null) {
      return ir.select(valid, object, ir.constant(Lane.REF, 0));
    }
    List<Value> choice = ir.choiceOf(text);
    if (choice == null || !grows(text)) {
      return invoker.helper(GrowingText.OF, valid, text);
    }
    Value condition = choice.getFirst();
    return ir.select(
        condition,
        box(choice.get(1), ir.and(valid, condition)),
        box(choice.getLast(), ir.and(valid, ir.not(condition))));
  }

  private boolean grows(Value text) {
    List<Value> choice = ir.choiceOf(text);
    return objects.containsKey(text)
        || (choice != null && (grows(choice.get(1)) || grows(choice.getLast())));
  }

  /// The string that a slot holds.
  public Scalar unbox(Scalar slot) {
    return text(slot, invoker.helper(GrowingText.SETTLE, slot.valid(), slot.value()));
  }

  /// `concat` without its arguments' nulls and failures. Null unless the first is an accumulator's.
  public @Nullable Scalar concat(List<Lowered> parts) {
    if (!(parts.getFirst() instanceof Scalar head) || !grows(head.value())) {
      return null;
    }
    Value exists =
        parts.stream()
            .map(part -> ir.and(part.valid(), ir.not(part.failed())))
            .reduce(ir.bool(true), ir::and);
    Scalar joined = new Scalar(box(head.value(), exists), exists, ir.bool(false));
    for (Lowered part : parts.subList(1, parts.size())) {
      Scalar longer =
          invoker.call(
              GrowingText.APPEND, List.of(joined.value(), ((Scalar) part).value()), joined.valid());
      joined = longer.with(longer.valid(), ir.or(joined.failed(), longer.failed()));
    }
    return text(joined, joined.value());
  }

  /// `concat_ws` without its arguments' failures. Null unless the first string is an accumulator's.
  public @Nullable Scalar join(List<Lowered> arguments, Texts texts) {
    if (arguments.size() < 3
        || !(arguments.get(1) instanceof Scalar head)
        || !grows(head.value())) {
      return null;
    }
    Scalar separator = (Scalar) arguments.getFirst();
    Value exists =
        arguments.stream().map(each -> ir.not(each.failed())).reduce(separator.valid(), ir::and);
    Value hasBegun = head.valid();
    Scalar joined = new Scalar(box(head.value(), ir.and(exists, hasBegun)), exists, ir.bool(false));
    for (Lowered part : arguments.subList(2, arguments.size())) {
      Scalar longer =
          invoker.call(
              GrowingText.JOIN,
              List.of(
                  joined.value(),
                  texts.orNull(separator.value(), hasBegun),
                  texts.orNull(((Scalar) part).value(), part.valid())),
              joined.valid());
      joined = longer.with(longer.valid(), ir.or(joined.failed(), longer.failed()));
      hasBegun = ir.or(hasBegun, part.valid());
    }
    return text(joined, joined.value());
  }

  private Scalar text(Scalar state, Value object) {
    Value text =
        ir.span(
            invoker.helper(GrowingText.VIEW, state.valid(), object).parts().getFirst(),
            invoker.helper(GrowingText.LENGTH, state.valid(), object));
    objects.put(text, object);
    return new Scalar(text, state.valid(), state.failed());
  }
}
