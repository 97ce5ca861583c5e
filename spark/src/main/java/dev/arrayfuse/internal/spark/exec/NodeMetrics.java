package dev.arrayfuse.internal.spark.exec;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import scala.Tuple2;
import scala.collection.immutable.Map;

/// What Spark's SQL page shows for a node.
record NodeMetrics(
    SQLMetric inputRows,
    SQLMetric outputRows,
    SQLMetric rowsLeftToSpark,
    SQLMetric falseFailures,
    SQLMetric batches,
    SQLMetric loops,
    SQLMetric time,
    SQLMetric bytesToDevice,
    SQLMetric bytesFromDevice)
    implements Serializable {
  /// Spark leaves a task with this value out of a metric's minimum and median.
  private static final long UNSET = -1;

  static NodeMetrics create(SparkContext context) {
    return new NodeMetrics(
        SQLMetrics.createMetric(context, "number of input rows"),
        SQLMetrics.createMetric(context, "number of output rows"),
        SQLMetrics.createMetric(context, "number of rows left to Spark"),
        SQLMetrics.createMetric(context, "number of rows that failed only in ArrayFuse"),
        SQLMetrics.createMetric(context, "number of batches"),
        SQLMetrics.createMetric(context, "number of fused loops run"),
        SQLMetrics.createNanoTimingMetric(context, "operator time", UNSET),
        SQLMetrics.createSizeMetric(context, "bytes to device", UNSET),
        SQLMetrics.createSizeMetric(context, "bytes from device", UNSET));
  }

  Map<String, SQLMetric> byName() {
    return Map.from(
        Catalyst.seq(
            List.of(
                new Tuple2<>("numInputRows", inputRows),
                new Tuple2<>("numOutputRows", outputRows),
                new Tuple2<>("numRowsLeftToSpark", rowsLeftToSpark),
                new Tuple2<>("numFalseFailures", falseFailures),
                new Tuple2<>("numBatches", batches),
                new Tuple2<>("numLoops", loops),
                new Tuple2<>("opTime", time),
                new Tuple2<>("bytesToDevice", bytesToDevice),
                new Tuple2<>("bytesFromDevice", bytesFromDevice))));
  }
}
