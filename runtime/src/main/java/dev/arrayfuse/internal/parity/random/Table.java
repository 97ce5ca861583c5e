package dev.arrayfuse.internal.parity.random;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.parity.trial.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Generated input, kept as Java values so that it can be cut down and written to Arrow again.
///
/// @param untidy whether its lists are slices of longer buffers, with garbage under their nulls
public record Table(List<Column> columns, int rows, boolean untidy) implements Sample {
  /// A column whose values are boxed as [dev.arrayfuse.internal.expr.Expr.Literal] documents.
  public record Column(String name, DataType type, List<?> values) {
    Column with(List<?> others) {
      return new Column(name, type, others);
    }
  }

  @Override
  public <T> T read(BufferAllocator allocator, Function<VectorSchemaRoot, T> reader) {
    Schema schema =
        new Schema(
            columns.stream()
                .map(column -> ArrowTypes.field(column.name(), column.type()))
                .toList());
    List<FieldVector> vectors =
        schema.getFields().stream().map(field -> field.createVector(allocator)).toList();
    try (VectorSchemaRoot batch = new VectorSchemaRoot(schema, vectors, rows)) {
      for (int i = 0; i < vectors.size(); i++) {
        Column column = columns.get(i);
        new ColumnWriter(new Dice(column.name().hashCode(), 0), untidy)
            .write(vectors.get(i), column.type(), column.values());
      }
      return reader.apply(batch);
    }
  }

  @Override
  public Table slice(int start, int end) {
    List<Column> cut =
        columns.stream().map(column -> column.with(column.values().subList(start, end))).toList();
    return new Table(cut, end - start, untidy);
  }

  @Override
  public Table withColumns(Predicate<String> kept) {
    return new Table(
        columns.stream().filter(column -> kept.test(column.name())).toList(), rows, untidy);
  }

  @Override
  public Stream<Sample> simpler() {
    Stream<Sample> tidy = untidy ? Stream.of(new Table(columns, rows, false)) : Stream.empty();
    return Stream.concat(tidy, IntStream.range(0, columns.size()).boxed().flatMap(this::withCutIn));
  }

  @Override
  public String remark() {
    return untidy ? "lists are sliced, and nulls hide garbage" : "";
  }

  private Stream<Sample> withCutIn(int index) {
    Column column = columns.get(index);
    return withOneCut(column.values(), _ -> column.type())
        .map(
            values -> {
              List<Column> changed = new ArrayList<>(columns);
              changed.set(index, column.with(values));
              return new Table(changed, rows, untidy);
            });
  }

  /// The values, with one of the lists among them made shorter.
  private static Stream<List<?>> withOneCut(List<?> values, IntFunction<DataType> types) {
    return IntStream.range(0, values.size())
        .boxed()
        .flatMap(
            i ->
                values.get(i) instanceof List<?> list
                    ? shorter(list, types.apply(i))
                        .map(cut -> spliced(values, i, i + 1, List.of(cut)))
                    : Stream.empty());
  }

  /// The list emptied, then without a half, a quarter and so on, then with its own lists cut.
  private static Stream<List<?>> shorter(List<?> list, DataType type) {
    if (type instanceof DataType.Struct struct) {
      return withOneCut(list, i -> struct.fields().get(i).type());
    }
    Stream<List<?>> without =
        Stream.iterate(list.size(), span -> span > 0, span -> span / 2)
            .flatMap(
                span ->
                    Stream.iterate(0, start -> start < list.size(), start -> start + span)
                        .map(
                            start ->
                                spliced(
                                    list, start, Math.min(start + span, list.size()), List.of())));
    return Stream.concat(without, withOneCut(list, _ -> RandomTypes.elementOf(type)));
  }

  private static List<?> spliced(List<?> list, int start, int end, List<?> replacement) {
    List<@Nullable Object> all = new ArrayList<>(list.subList(0, start));
    all.addAll(replacement);
    all.addAll(list.subList(end, list.size()));
    return all;
  }
}
