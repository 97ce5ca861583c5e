package dev.arrayfuse.internal.cli;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.perf.workload.Case;
import dev.arrayfuse.internal.perf.workload.InputTable;
import dev.arrayfuse.internal.perf.workload.Scale;
import dev.arrayfuse.internal.perf.workload.TableSource;
import dev.arrayfuse.io.Input;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/// The user's expressions on the user's data, as a case of the performance report. Only the columns
/// that they use are kept in memory.
final class OwnCase implements Case, TableSource {
  private final Request request;
  private final Input input;
  private final List<String> columns;

  OwnCase(Request request, Input input) {
    this.request = request;
    this.input = input;
    this.columns = request.usedColumns(resolve(), input);
  }

  @Override
  public String label() {
    return "input";
  }

  @Override
  public List<String> select() {
    return request.select();
  }

  @Override
  public TableSource dataset(Scale scale) {
    return this;
  }

  @Override
  public Options configure(Options options) {
    return request.options();
  }

  @Override
  public Projection resolve(InputTable table, Options options) {
    return resolve();
  }

  private Projection resolve() {
    return request.resolve(input.schema(), input.dictionaries());
  }

  @Override
  public InputTable load(Scale scale, BufferAllocator allocator) {
    try (ArrowReader reader = new PrunedReader(input, columns, _ -> {}, allocator)) {
      InputTable table = InputTable.read(reader, scale.rows(), scale.partitions(), allocator);
      if (table.rows() == 0) {
        throw Failure.failedRun(
            "EMPTY_INPUT", "The input has no rows, so there is nothing to time.");
      }
      return table;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
