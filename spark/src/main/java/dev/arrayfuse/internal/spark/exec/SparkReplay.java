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
  /// An exception is dear, and a query may skip any number of rows that fail.
  private static final int MOST_TRIALS = 100;

  private final RowWriter inputs;
  private final List<BasePredicate> conditions;
  private final UnsafeProjection projection;

  /// What the node above evaluates, if at all, in place of this one. Null if there is none.
  private final @Nullable UnsafeProjection deferred;

  private @Nullable List<Column> bound;
  private InternalRow last = InternalRow.empty();
  private int trials;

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
    deferred =
        spec.delivery() == ArrayFuseExec.Delivery.ROWS_OR_INPUTS
            ? UnsafeProjection.create(Catalyst.seq(spec.work().outputs()), schema)
            : null;
  }

  /// Null if the filter drops the row.
  @SuppressWarnings("ReferenceEquality") // Each morsel has a list of its own.
  @Nullable UnsafeRow row(List<Column> columns, int index, UnsafeRow carried) {
    if (columns != bound) {
      inputs.bind(columns);
      bound = columns;
    }
    InternalRow row = new JoinedRow(inputs.write(index, carried), carried);
    last = row;
    return conditions.stream().allMatch(condition -> condition.eval(row))
        ? projection.apply(row)
        : null;
  }

  /// Whether Spark is known to compute all of the last row with no error.
  boolean wasSound() {
    if (deferred == null) {
      return true;
    }
    if (trials == MOST_TRIALS) {
      return false;
    }
    trials++;
    try {
      deferred.apply(last);
      return true;
    } catch (Exception failsInSparkToo) {
      return false;
    }
  }
}
