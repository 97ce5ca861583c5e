package dev.arrayfuse.internal.io.csv;

import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.MisfitException;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.Text;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.Conversions;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Names;
import dev.arrayfuse.internal.io.column.Scalars;
import dev.arrayfuse.internal.io.column.SequentialReader;
import dev.arrayfuse.internal.io.json.JsonCells;
import dev.arrayfuse.io.BadRecord;
import dev.arrayfuse.io.FileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Reads one CSV file that [CsvFiles] has scanned.
final class CsvReader extends SequentialReader {
  /// @param position among a row's cells, or -1
  private record Target(ColumnBuilder builder, int position, Consumer<String> parser) {}

  private final String file;
  private final Records records;
  private final Header header;
  private final Schema schema;
  private final Function<Field, UnaryOperator<String>> standardizers;
  private final boolean skipsBadRows;
  private final DoubleSupplier progress;

  CsvReader(
      String file,
      Records records,
      Header header,
      Schema schema,
      Function<Field, UnaryOperator<String>> standardizers,
      boolean skipsBadRows,
      DoubleSupplier progress) {
    this.file = file;
    this.records = records;
    this.header = header;
    this.schema = schema;
    this.standardizers = standardizers;
    this.skipsBadRows = skipsBadRows;
    this.progress = progress;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  protected @Nullable Batch next(List<Integer> columns, Workspace workspace) throws IOException {
    List<Target> targets = targets(columns, workspace);
    List<Target> trials = skipsBadRows ? targets(columns, workspace) : List.of();
    List<BadRecord> bad = new ArrayList<>();
    int rows = 0;
    long chars = 0;
    while (rows + bad.size() < BATCH_ROWS && chars < BATCH_BYTES) {
      Records.Row row = records.next();
      if (row == null) {
        break;
      }
      if (!header.precedes(row)) {
        continue;
      }
      for (String cell : row.cells()) {
        chars += cell.length() + Integer.BYTES;
      }
      FileException error = skipsBadRows ? trial(row, trials) : null;
      if (error == null) {
        add(row, targets);
        rows++;
      } else {
        bad.add(
            new BadRecord(file, row.line(), header.format().format(row.cells().toArray()), error));
      }
    }
    return rows + bad.size() == 0
        ? null
        : new Batch(rows, targets.stream().map(target -> target.builder.build()).toList(), 0, bad);
  }

  private List<Target> targets(List<Integer> columns, Workspace workspace) {
    List<String> names =
        IntStream.range(0, header.names().size())
            .mapToObj(i -> Names.fold(header.name(i)))
            .toList();
    List<Target> targets = new ArrayList<>();
    for (int column : columns) {
      Field field = schema.getFields().get(column);
      ColumnBuilder builder = new ColumnBuilder(field, workspace);
      UnaryOperator<String> standardizer = standardizers.apply(field);
      Consumer<String> parser =
          builder.kind().isNested()
              ? JsonCells.parser(builder)
              : cell -> Scalars.parse(standardizer.apply(cell), builder);
      targets.add(new Target(builder, names.indexOf(Names.fold(field.getName())), parser));
    }
    return targets;
  }

  /// Parses a row into columns that are thrown away, so that no half of one reaches the batch.
  private @Nullable FileException trial(Records.Row row, List<Target> trials) {
    trials.forEach(target -> target.builder.clear());
    try {
      add(row, trials);
      return null;
    } catch (FileException e) {
      return e;
    }
  }

  private void add(Records.Row row, List<Target> targets) {
    String misfit = header.misfit(row);
    if (misfit != null) {
      throw records.error(row.line(), misfit);
    }
    for (Target target : targets) {
      String cell =
          target.position >= 0 && target.position < row.cells().size()
              ? row.cells().get(target.position)
              : "";
      try {
        if (target.builder.kind() == Kind.STRING ? cell.isEmpty() : cell.isBlank()) {
          Conversions.addNull(target.builder);
        } else {
          target.parser.accept(cell);
        }
      } catch (MisfitException e) {
        Field field = target.builder.field();
        throw records.error(
            row.line(),
            "in column `%s`, \"%s\" does not fit %s: %s."
                .formatted(
                    field.getName(), Text.cut(cell, 60), Fields.describe(field), e.reason()));
      }
    }
  }

  @Override
  public double progress() {
    return progress.getAsDouble();
  }
}
