package dev.arrayfuse.internal.spark.plan;

import dev.arrayfuse.internal.spark.exec.Catalyst;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.ShuffleQueryStageExec;
import org.apache.spark.sql.execution.adaptive.TableCacheQueryStageExec;
import org.apache.spark.sql.execution.columnar.InMemoryTableScanExec;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.types.ArrayType;

/// The mean length of the arrays that a node reads. Spark knows the size of a cached table and of a
/// finished shuffle, and a Parquet file counts its values. Any other arrays count as short, since
/// those are where we could lose.
final class Lengths {
  private static final double SHORT = 3;

  /// The most that a column has in a row beside the elements of its array.
  private static final int FRAME_BYTES = 24;

  private Lengths() {}

  static double estimate(SparkPlan source, List<Attribute> read) {
    return switch (source) {
      case TableCacheQueryStageExec stage -> estimate(stage.plan(), read);
      case InMemoryTableScanExec scan
          when scan.relation().cacheBuilder().isCachedColumnBuffersLoaded() ->
          fromSize(scan.relation().computeStats(), Catalyst.list(scan.relation().output()), read);
      case ShuffleQueryStageExec stage when stage.isMaterialized() ->
          fromSize(stage.getRuntimeStatistics(), Catalyst.list(stage.output()), read);
      case FileSourceScanExec scan when scan.relation().fileFormat() instanceof ParquetFileFormat ->
          ParquetLengths.of(scan, read).orElse(SHORT);
      default -> source.children().size() == 1 ? estimate(source.children().head(), read) : SHORT;
    };
  }

  /// The size tells only if the arrays that are read are all that varies in it.
  private static double fromSize(Statistics size, List<Attribute> columns, List<Attribute> read) {
    double rows = size.rowCount().isDefined() ? size.rowCount().get().doubleValue() : 0;
    double bytes = size.sizeInBytes().doubleValue() / rows;
    int elementBytes = 0;
    for (Attribute column : columns) {
      if (UnsafeRow.isFixedLength(column.dataType())) {
        bytes -= Long.BYTES;
      } else if (column.dataType() instanceof ArrayType array
          && UnsafeRow.isFixedLength(array.elementType())
          && Catalyst.references(read).contains(column)) {
        bytes -= FRAME_BYTES;
        elementBytes += array.elementType().defaultSize();
      } else {
        return SHORT;
      }
    }
    return rows == 0 || elementBytes == 0 ? SHORT : Math.max(1, bytes / elementBytes);
  }
}
