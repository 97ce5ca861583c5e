package dev.arrayfuse.internal.runtime.place;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Source;
import dev.arrayfuse.internal.hof.ir.Step;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Says in words what a loop walks, and what it does there besides its lambdas.
record LoopWords(Projection projection) {
  String subject(Loop loop) {
    Source.Input lengths = lengths(loop.domain().length());
    int columns = projection.columns().size();
    // The slots after the parameters are literals and tables.
    if (lengths == null || lengths.slot() >= columns + projection.parameters().size()) {
      return readsBytes(loop)
          ? "the bytes of a string"
          : "the elements of " + (loop.domain().depth() > 2 ? "an inner array" : "an array");
    }
    Field root =
        lengths.slot() < columns
            ? projection.columns().get(lengths.slot())
            : projection.parameters().get(lengths.slot() - columns);
    StringBuilder name = new StringBuilder(lengths.slot() < columns ? "" : ":").append(root.name());
    DataType type = root.type();
    for (int step : lengths.path()) {
      type = type instanceof DataType.MapOf map ? Types.entries(map) : type;
      name.append(
          type instanceof DataType.Struct struct ? "." + struct.fields().get(step).name() : "[]");
      type = Types.children(type).get(step);
    }
    return (Types.isNested(type) ? "the elements of " : "the bytes of ") + name;
  }

  /// Nothing for a loop whose lambdas say it all.
  static List<String> actions(Loop loop) {
    Stream<String> probes =
        values(loop)
            .filter(value -> value.node() instanceof Node.Find)
            .map(_ -> "probing a hash table");
    Stream<String> sinks =
        loop.sinks().stream()
            .filter(sink -> loop.lambdas().isEmpty() || sink instanceof Sink.Arrange)
            .map(LoopWords::action);
    List<String> actions = Stream.concat(sinks, probes).distinct().toList();
    return actions.isEmpty() && loop.lambdas().isEmpty()
        ? List.of("running the loops inside it")
        : actions;
  }

  private static String action(Sink sink) {
    return switch (sink) {
      case Sink.Store _ -> "copying to an output";
      case Sink.Fold _ -> "folding in order";
      case Sink.FirstOverflow _ -> "checking for overflow";
      case Sink.Arrange arrange ->
          switch (arrange.arrangement()) {
            case TABLE -> "hashing";
            case STRINGS -> "collecting strings";
            case ASCENDING, ASCENDING_NULLS_LAST, DESCENDING -> "sorting";
          };
      case Sink.Reduce reduce ->
          switch (reduce.reduction()) {
            case ANY, FIRST -> "searching";
            case COUNT -> "counting";
            case SUM -> "adding";
            case PRODUCT -> "multiplying";
            case MIN, MAX -> "finding an extreme";
            case AND, OR, XOR -> "combining bits";
            case LIST -> "collecting objects";
          };
    };
  }

  /// The row filter, and an empty array for a null, choose between the lengths and 0.
  private static Source.@Nullable Input lengths(Value length) {
    Value then = length.operandOf(Op.SELECT, 1);
    Value otherwise = length.operandOf(Op.SELECT, 2);
    if (then != null && otherwise != null) {
      return then.isConstant(0)
          ? lengths(otherwise)
          : otherwise.isConstant(0) ? lengths(then) : null;
    }
    return length.source() instanceof Source.Input input && input.part() == Source.Part.LENGTHS
        ? input
        : null;
  }

  private static boolean readsBytes(Loop loop) {
    return loop.lambdas().isEmpty()
        && values(loop)
            .anyMatch(
                value ->
                    value.source() instanceof Source.Input input
                        && input.storage() == Storage.I8
                        && !input.path().isEmpty())
        && values(loop)
            .noneMatch(
                value ->
                    value.source() instanceof Source.Input input
                        && input.part() == Source.Part.VALIDITY);
  }

  private static Stream<Value> values(Loop loop) {
    return loop.steps().stream()
        .filter(Step.Compute.class::isInstance)
        .map(step -> ((Step.Compute) step).value());
  }
}
