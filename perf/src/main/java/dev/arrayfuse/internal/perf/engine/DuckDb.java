package dev.arrayfuse.internal.perf.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.perf.workload.Case;
import dev.arrayfuse.internal.perf.workload.Checksum;
import dev.arrayfuse.internal.perf.workload.InputTable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// DuckDB, through its JDBC driver, on an uncompressed table in memory.
///
/// A case is the resource `duckdb/LABEL.sql`. Its last statement is the query, which is timed under
/// `EXPLAIN ANALYZE`: that computes every output and drops each chunk, so that JDBC costs nothing.
/// Any statements before it prepare the data. The table is `input`, each parameter a variable, and
/// each lookup a table of `key` and `value`.
public final class DuckDb implements Contender {
  private static final String VERSION = "2.0.0.1";
  private static final String URL = "jdbc:duckdb:";

  /// Kept, since a second class loader could not share the first one's native library.
  private static @Nullable Driver driver;

  private final Connection connection;
  private @Nullable InputTable loaded;

  private DuckDb(Connection connection) {
    this.connection = connection;
  }

  public static DuckDb open(Consumer<String> progress) throws IOException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("temp_directory", "");
    try {
      return new DuckDb(driver(progress).connect(URL, settings));
    } catch (SQLException | LinkageError e) {
      throw Subprocesses.failure("DuckDB does not start: " + e, e);
    }
  }

  /// The one on the class path, if there is one.
  private static synchronized Driver driver(Consumer<String> progress) throws IOException {
    if (driver == null) {
      driver = find(DuckDb.class.getClassLoader()).orElse(null);
    }
    if (driver == null) {
      List<Path> jars = Jars.of("org.duckdb", "duckdb_jdbc", VERSION, progress);

      driver =
          find(Jars.loader(jars))
              .orElseThrow(
                  () -> Subprocesses.failure("DuckDB's driver is not in " + jars + ".", null));
    }
    return driver;
  }

  private static Optional<Driver> find(ClassLoader loader) {
    return ServiceLoader.load(Driver.class, loader).stream()
        .filter(provider -> provider.type().getName().startsWith("org.duckdb."))
        .findFirst()
        .map(ServiceLoader.Provider::get);
  }

  @Override
  public String name() {
    return "duckdb";
  }

  @Override
  public String description() {
    return "DuckDB " + execute("SELECT ltrim(version(), 'v')").getFirst() + ", through JDBC";
  }

  @Override
  public Optional<TimedRun> prepare(Task task) throws IOException {
    List<String> statements = statements(task.workload());
    if (statements.isEmpty()) {
      return Optional.empty();
    }
    load(task.input());
    execute("SET threads = " + task.options().workers());
    for (Map.Entry<String, ?> argument : task.workload().arguments().entrySet()) {
      execute("SET VARIABLE " + argument.getKey() + " = " + DuckSql.literal(argument.getValue()));
    }
    task.workload()
        .lookups()
        .forEach(
            (name, rows) ->
                execute(
                    "CREATE OR REPLACE TABLE %s AS SELECT unnest(%s) AS key, unnest(%s) AS value"
                        .formatted(
                            name,
                            DuckSql.literal(List.copyOf(rows.keySet())),
                            DuckSql.literal(List.copyOf(rows.values())))));
    statements.subList(0, statements.size() - 1).forEach(this::execute);
    String query = statements.getLast();
    return Optional.of(
        new TimedRun() {
          @Override
          public double run() {
            long start = System.nanoTime();
            execute("EXPLAIN ANALYZE " + query);
            return TimedRun.millisSince(start);
          }

          @Override
          public Optional<List<Checksum>> checksums() {
            return Optional.of(DuckSql.checksums(query, task.types(), DuckDb.this::execute));
          }
        });
  }

  /// None if the case has no form for DuckDB.
  private static List<String> statements(Case workload) throws IOException {
    try (InputStream script =
        DuckDb.class.getResourceAsStream("duckdb/" + workload.queryName() + ".sql")) {
      return script == null
          ? List.of()
          : List.of(new String(script.readAllBytes(), UTF_8).strip().split(";\\R", -1));
    }
  }

  /// Runs a case that needs no preparation from one Parquet file to another.
  public void copy(Task task, Path input, Path output) throws IOException {
    execute("SET threads = " + task.options().workers());
    execute(
        "CREATE OR REPLACE VIEW input AS FROM read_parquet(%s)"
            .formatted(DuckSql.literal(input.toString())));
    execute(
        "COPY (%s\n) TO %s (FORMAT parquet, COMPRESSION snappy)"
            .formatted(statements(task.workload()).getLast(), DuckSql.literal(output.toString())));
  }

  public List<Checksum> checksums(Path parquet, List<DataType> types) {
    return DuckSql.checksums(
        "FROM read_parquet(" + DuckSql.literal(parquet.toString()) + ")", types, this::execute);
  }

  @SuppressWarnings("ReferenceEquality") // Tasks share the very table.
  private void load(InputTable input) throws IOException {
    if (loaded == input) {
      return;
    }
    execute("DROP TABLE IF EXISTS input");
    try (TemporaryFolder folder = new TemporaryFolder()) {
      List<String> files = input.writeParquet(folder.path()).stream().map(Path::toString).toList();
      execute("CREATE TABLE input AS FROM read_parquet(" + DuckSql.literal(files) + ")");
    }
    loaded = input;
  }

  /// Returns the first row as text, if there is one.
  private List<String> execute(String sql) {
    try (Statement statement = connection.createStatement()) {
      List<String> cells = new ArrayList<>();
      if (statement.execute(sql)) {
        try (ResultSet result = statement.getResultSet()) {
          int columns = result.next() ? result.getMetaData().getColumnCount() : 0;
          for (int column = 1; column <= columns; column++) {
            cells.add(result.getString(column));
          }
        }
      }
      return cells;
    } catch (SQLException e) {
      throw Subprocesses.failure("DuckDB failed: " + e.getMessage(), e);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IOException(e);
    }
  }
}
