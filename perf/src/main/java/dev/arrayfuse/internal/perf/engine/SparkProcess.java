package dev.arrayfuse.internal.perf.engine;

import static java.util.stream.Collectors.joining;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.perf.workload.Checksum;
import dev.arrayfuse.internal.perf.workload.InputTable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/// A local Spark in a process of its own, which runs the resource `spark/SparkGuest.java`.
public final class SparkProcess implements AutoCloseable {
  static final String VERSION = System.getProperty("arrayfuse.spark.version", "4.3.0");
  private static final String GUEST = "SparkGuest.java";

  /// Where a query's input is.
  public enum Source {
    /// In Spark's cache.
    CACHED("cached", "a cached table"),
    /// In Parquet files that Spark wrote.
    PARQUET("stored", "Parquet");

    final String view;
    private final String words;

    Source(String view, String words) {
      this.view = view;
      this.words = words;
    }

    @Override
    public String toString() {
      return words;
    }
  }

  private final TemporaryFolder folder;
  private final Dialogue guest;

  /// @param plugin jars to add to Spark's
  /// @param flags of its JVM, which may hold Spark's settings
  public SparkProcess(int threads, List<Path> plugin, List<String> flags, Consumer<String> progress)
      throws IOException {
    List<Path> jars =
        new ArrayList<>(Jars.of("org.apache.spark", "spark-sql_2.13", VERSION, progress));
    jars.addAll(plugin);
    folder = new TemporaryFolder();
    try {
      guest = new Dialogue("Spark", command(jars, threads, flags));
    } catch (IOException | RuntimeException e) {
      folder.close();
      throw e;
    }
  }

  private ProcessBuilder command(List<Path> jars, int threads, List<String> flags)
      throws IOException {
    try (InputStream source = SparkProcess.class.getResourceAsStream("spark/" + GUEST)) {
      Files.copy(Objects.requireNonNull(source), folder.path().resolve(GUEST));
    }
    List<String> command = new ArrayList<>(Subprocesses.java());
    command.addAll(submitFlags(jars));
    command.addAll(flags);
    Collections.addAll(command, "--source", String.valueOf(Runtime.version().feature()));
    Collections.addAll(
        command,
        "-Xms4g",
        "-Xmx4g",
        "-Dspark.master=local[" + threads + "]",
        "-Dspark.driver.bindAddress=127.0.0.1",
        "-Dspark.driver.host=127.0.0.1",
        "-Dspark.ui.enabled=false",
        "-Dspark.log.level=WARN",
        "-Dspark.local.dir=" + folder.path(),
        "-cp",
        jars.stream()
            .map(jar -> jar.toAbsolutePath().toString())
            .collect(joining(File.pathSeparator)),
        GUEST);
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.path().toFile());
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    return builder;
  }

  /// Those that `spark-submit` would give.
  private static List<String> submitFlags(List<Path> jars) throws IOException {

    try (URLClassLoader loader = Jars.loader(jars)) {
      return List.of(
          (String[])
              loader
                  .loadClass("org.apache.spark.launcher.JavaModuleOptions")
                  .getMethod("defaultModuleOptionArray")
                  .invoke(null));
    } catch (ReflectiveOperationException e) {
      throw Subprocesses.failure(
          "Spark's jars in " + jars.getFirst().getParent() + " are incomplete.", e);
    }
  }

  public void set(String key, Object value) throws IOException {
    guest.ask("set", key, value.toString());
  }

  /// Makes the table that source's contents, with the table's partitions.
  public void load(InputTable input, Source source) throws IOException {
    try (TemporaryFolder files = new TemporaryFolder(folder.path())) {
      // Spark would else pack small files into one partition.
      set("spark.sql.files.minPartitionNum", input.writeParquet(files.path()).size());
      if (source == Source.CACHED) {
        guest.ask("cache", files.path().toString());
      } else {
        guest.ask("store", files.path().toString(), folder.path().resolve("stored").toString());
      }
    }
  }

  /// A run is timed from the query's text to the end of the `noop` sink.
  public TimedRun trial(Task task, Source source) {
    return trial(SparkSql.query(task, source), task.options());
  }

  /// The same for a query that has `%s` for its table.
  public TimedRun trial(String query, Source source, Options options) {
    return trial(query.replace("%s", source.view), options);
  }

  private TimedRun trial(String sql, Options options) {
    return new TimedRun() {
      @Override
      public double run() throws IOException {
        follow(options);
        return Double.parseDouble(guest.ask("time", sql));
      }

      @Override
      public Optional<List<Checksum>> checksums() throws IOException {
        follow(options);
        return Optional.of(sum(sql));
      }
    };
  }

  private void follow(Options options) throws IOException {
    set("spark.sql.ansi.enabled", options.ansi());
    set("spark.sql.session.timeZone", options.timeZone());
  }

  private List<Checksum> sum(String sql) throws IOException {
    int outputs = Integer.parseInt(guest.ask("outputs", sql));
    Checksum[] sums = new Checksum[outputs];
    Arrays.fill(sums, new Checksum(0, 0, 0));
    String[] numbers = guest.ask("checksums", sql).split(" ", -1);
    for (int at = 0; at + 2 < numbers.length; at += 3) {
      Checksum sum = sums[at / 3 % outputs];
      sums[at / 3 % outputs] =
          new Checksum(
              sum.count() + Long.parseLong(numbers[at]),
              sum.integers() + Long.parseLong(numbers[at + 1]),
              sum.doubles() + Double.parseDouble(numbers[at + 2]));
    }
    return List.of(sums);
  }

  @Override
  public void close() {
    guest.close();
    folder.close();
  }
}
