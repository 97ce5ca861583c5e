package dev.arrayfuse.internal.gpu.kernel;

import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/// The variables in which a serial loop builds a sink's results.
record SinkVariables(Sink sink, String name) {
  /// What one position gives to a reduction, or to the magnitudes of a checked sum.
  static String term(Sink sink, Function<Value, String> use) {
    String operand = use.apply(sink.operands().getLast());
    if (sink instanceof Sink.Reduce reduce) {
      return reduce.reduction() == Reduction.FIRST
          ? "(" + operand + " ? " + Spelling.index(sink.over()) + " : NONE)"
          : operand;
    }
    return "abs_i64(" + operand + ")";
  }

  static String identity(Sink.Reduce reduce) {
    return Spelling.constant(Lane.I64, reduce.reduction().identity(reduce.operand().lane()));
  }

  String slot(int slot) {
    return name + "_" + slot;
  }

  List<String> declarations(Code code) {
    return switch (sink) {
      case Sink.Reduce reduce ->
          List.of(type(reduce) + " " + slot(0) + " = " + identity(reduce) + ";");
      case Sink.FirstOverflow sum ->
          List.of(
              "i32 " + slot(0) + " = NONE;",
              "i64 " + slot(1) + " = " + code.use(sum.start()) + ";");
      case Sink.Fold fold ->
          IntStream.range(0, fold.starts().size())
              .mapToObj(
                  slot -> {
                    Value start = fold.starts().get(slot);
                    return "%s %s = %s;"
                        .formatted(Spelling.type(start.lane()), slot(slot), code.use(start));
                  })
              .toList();
      case Sink.Store _, Sink.Arrange _ ->
          throw new IllegalStateException(sink + " has no results in a kernel");
    };
  }

  List<String> updates(Code code) {
    return switch (sink) {
      case Sink.Reduce reduce ->
          List.of(
              "%s = (%s) combine(%s, %1$s, %s);"
                  .formatted(
                      slot(0),
                      type(reduce),
                      Combiner.of(reduce.reduction()).macro(),
                      term(reduce, code::use)));
      case Sink.FirstOverflow sum -> {
        String addend = code.use(sum.addend());
        yield List.of(
            "if (leaves_range(%s, %s, %s)) %s = min_i32(%4$s, %s);"
                .formatted(
                    slot(1),
                    addend,
                    Spelling.limit(sum.range()),
                    slot(0),
                    Spelling.index(sum.over())),
            "%s = add_i64(%1$s, %s);".formatted(slot(1), addend));
      }
      // The steps read copies of the states, so the slots change all at once.
      case Sink.Fold fold ->
          IntStream.range(0, fold.steps().size())
              .mapToObj(slot -> slot(slot) + " = " + code.use(fold.steps().get(slot)) + ";")
              .toList();
      case Sink.Store _, Sink.Arrange _ ->
          throw new IllegalStateException(sink + " has no results in a kernel");
    };
  }

  private static String type(Sink.Reduce reduce) {
    return Spelling.type(reduce.reduction().result(reduce.operand().lane()));
  }
}
