package dev.arrayfuse.internal.spark.exec;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.spark.edge.RowWriter;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.Predicate;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/// Spark's own filter and projection for a row that failed, so that the error is Spark's too.
final class SparkReplay {
  private final RowWriter inputs;
  private final List<BasePredicate> conditions;
  private final UnsafeProjection projection;
  private @Nullable List<Column> bound;

  SparkReplay(NodeSpec spec) {
    List<Attribute> columns = new ArrayList<>(spec.work().inputs());
    inputs = new RowWriter(columns.size(), spec.shapes(columns), List.of());
    spec.carriedOutputs().forEach(output -> columns.add(Catalyst.attributeOf(output)));
    // Above a filter a column may be known not to be null. Here it is read before the filter.
    Seq<Attribute> schema =
        Catalyst.seq(columns.stream().map(column -> column.withNullability(true)).toList());
    conditions =
        spec.work().conditions().stream()
            .map(condition -> Predicate.create(condition, schema))
            .toList();
    projection = UnsafeProjection.create(Catalyst.seq(spec.outputsOfFailedRow()), schema);
  }

  /// Null if the filter drops the row.
  @SuppressWarnings("ReferenceEquality") // Each morsel has a list of its own.
  @Nullable UnsafeRow row(List<Column> columns, int index, UnsafeRow carried) {
    if (columns != bound) {
      inputs.bind(columns);
      bound = columns;
    }
    InternalRow row = new JoinedRow(inputs.write(index, carried), carried);
    return conditions.stream().allMatch(condition -> condition.eval(row))
        ? projection.apply(row)
        : null;
  }
}
