package dev.arrayfuse.internal.spark.plan;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.arrayfuse.internal.spark.exec.Catalyst;
import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.FileSourceScanExec;

/// The mean length of a scan's arrays, from the footer of its first file.
final class ParquetLengths {
  /// Each may be a request to a remote store.
  private static final int MOST_FILES = 3;

  private ParquetLengths() {}

  static OptionalDouble of(FileSourceScanExec scan, List<Attribute> read) {
    List<Attribute> columns = Catalyst.list(scan.output());
    // A projection in between may have renamed them, or taken a field.
    if (columns.stream().anyMatch(Catalyst.references(read)::contains)) {
      columns.removeIf(column -> !Catalyst.references(read).contains(column));
    }
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    columns.forEach(column -> names.add(column.name()));
    Configuration conf =
        scan.relation()
            .sparkSession()
            .sessionState()
            .newHadoopConfWithOptions(scan.relation().options());
    var files =
        asJava(
            scan.selectedPartitions()
                .filePartitionIterator()
                .flatMap(partition -> partition.files())
                .take(MOST_FILES));
    OptionalDouble length = OptionalDouble.empty();
    while (length.isEmpty() && files.hasNext()) {
      length = ofFile(files.next().fileStatus(), conf, names);
    }
    return length;
  }

  /// Empty if it has no rows, or no arrays of those names.
  private static OptionalDouble ofFile(FileStatus file, Configuration conf, Set<String> names) {
    try (ParquetFileReader reader =
        ParquetFileReader.open(
            HadoopInputFile.fromStatus(file, conf), HadoopReadOptions.builder(conf).build())) {
      MessageType schema = reader.getFileMetaData().getSchema();
      List<BlockMetaData> groups = reader.getRowGroups();
      return groups.stream()
          .filter(group -> group.getRowCount() > 0)
          .limit(1)
          .flatMapToDouble(
              group ->
                  group.getColumns().stream()
                      .filter(
                          chunk ->
                              names.contains(chunk.getPath().toArray()[0])
                                  && schema.getMaxRepetitionLevel(chunk.getPath().toArray()) == 1)
                      .mapToDouble(chunk -> chunk.getValueCount() / (double) group.getRowCount()))
          .average();
    } catch (IOException | RuntimeException unreadable) {
      // The scan reports it, or skips it if it is told to.
      return OptionalDouble.empty();
    }
  }
}
