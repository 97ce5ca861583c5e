package dev.arrayfuse.internal.spark.oracle;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.runtime.Projectors;
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.conformance.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/// The library's answer to a question, from its text and on the CPU back end.
record Library(List<DataType> types, List<Verdict> verdicts) {
  /// A column that tells which rows the filter kept.
  private static final String ROW = "row_number";

  static Library answer(Question question) {
    Options options = question.options().withBackend(Backend.CPU);
    List<Verdict> verdicts =
        new ArrayList<>(
            Collections.nCopies(question.table().rows().size(), new Verdict.FilteredOut()));
    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot batch = Batches.build(numbered(question), allocator)) {
      List<String> select = new ArrayList<>(question.select());
      select.add(ROW);
      Projection projection = Projectors.resolve(batch.getSchema(), null, select, options);
      try (Projector projector =
              Projectors.compile(batch.getSchema(), null, projection, options, null);
          VectorSchemaRoot result =
              projector.withRejects(rows -> reject(rows, verdicts)).evaluate(batch, allocator)) {
        for (List<@Nullable Object> row : Batches.rows(result)) {
          verdicts.set((Integer) row.getLast(), new Verdict.Values(row.subList(0, row.size() - 1)));
        }
      }
      List<DataType> types =
          projection.outputs().stream().map(output -> output.expr().type()).toList();
      return new Library(types.subList(0, types.size() - 1), verdicts);
    }
  }

  private static Table numbered(Question question) {
    List<DataType.Field> columns = new ArrayList<>(question.table().columns());
    columns.add(new DataType.Field(ROW, DataType.Simple.INT));
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (List<@Nullable Object> row : question.table().rows()) {
      List<@Nullable Object> longer = new ArrayList<>(row);
      longer.add(rows.size());
      rows.add(longer);
    }
    return new Table(columns, rows);
  }

  private static void reject(VectorSchemaRoot rows, List<Verdict> verdicts) {
    for (int i = 0; i < rows.getRowCount(); i++) {
      verdicts.set(
          (Integer) rows.getVector(ROW).getObject(i),
          new Verdict.Failed(rows.getVector("_error_condition").getObject(i).toString()));
    }
  }
}
