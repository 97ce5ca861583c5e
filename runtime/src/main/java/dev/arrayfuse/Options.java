package dev.arrayfuse;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// How a projection is compiled and run. Options are immutable: each `with` method returns a copy.
public final class Options {
  private final Values values;

  private Options(Values values) {
    this.values = values;
  }

  /// ANSI mode, UTC, [Backend#AUTO], all cores, and fallback allowed.
  public static Options defaults() {
    return new Options(new Values());
  }

  /// As `spark.sql.ansi.enabled`: whether overflow, division by zero and the like raise an error.
  public Options withAnsi(boolean ansi) {
    return with(copy -> copy.ansi = ansi);
  }

  /// As `spark.sql.session.timeZone`.
  public Options withTimeZone(ZoneId timeZone) {
    return with(copy -> copy.timeZone = Objects.requireNonNull(timeZone, "timeZone"));
  }

  public Options withBackend(Backend backend) {
    return with(copy -> copy.backend = Objects.requireNonNull(backend, "backend"));
  }

  /// The most threads that work on one call or stream, the caller's included.
  public Options withWorkers(int workers) {
    if (workers < 1) {
      throw new IllegalArgumentException("workers must be at least 1, not " + workers);
    }
    return with(copy -> copy.workers = workers);
  }

  /// The fewest lambdas that are worth one shared loop. 0 turns grouping and chaining off.
  public Options withMinGroup(int minGroup) {
    if (minGroup < 0) {
      throw new IllegalArgumentException("minGroup must be at least 0, not " + minGroup);
    }
    return with(copy -> copy.minGroup = minGroup);
  }

  /// False refuses to compile what the back end cannot run itself, with the condition
  /// `UNSUPPORTED_ON_BACKEND`.
  public Options withFallback(boolean fallback) {
    return with(copy -> copy.fallback = fallback);
  }

  /// Keeps only the rows for which this expression is true. Outputs cannot fail for the others. A
  /// name that is no input column may be an output's alias.
  public Options withFilter(String condition) {
    return with(copy -> copy.filter = Objects.requireNonNull(condition, "condition"));
  }

  /// Keeps only the first rows of each call or stream in some order, as `ORDER BY keys LIMIT rows`
  /// does. Rows that tie keep the input's order.
  ///
  /// @param keys Spark's `ORDER BY` list over the outputs and the input columns, such as `score
  ///   DESC, id`
  public Options withTop(long rows, String keys) {
    if (rows < 0) {
      throw new IllegalArgumentException("rows must be at least 0, not " + rows);
    }
    return with(
        copy -> {
          copy.topRows = rows;
          copy.topKeys = Objects.requireNonNull(keys, "keys");
        });
  }

  /// Declares `:name`, whose value [Projector#bind] gives later.
  ///
  /// @param type in Spark's DDL, such as `ARRAY<FLOAT>`
  public Options withParameter(String name, String type) {
    Map<String, String> all = new LinkedHashMap<>(values.parameters);
    all.put(Objects.requireNonNull(name, "name"), Objects.requireNonNull(type, "type"));
    return with(copy -> copy.parameters = Collections.unmodifiableMap(all));
  }

  /// Lets expressions call the function. It replaces an earlier one of the same name.
  public Options withFunction(UserFunction function) {
    List<UserFunction> all = new ArrayList<>(values.functions);
    all.removeIf(other -> other.name().equals(function.name()));
    all.add(function);
    return with(copy -> copy.functions = List.copyOf(all));
  }

  /// Lets expressions probe the table, as in `lookup('name', key)`. It replaces an earlier one of
  /// that name. A projector keeps the table's memory until it is closed.
  public Options withLookup(String name, Lookup table) {
    Map<String, Lookup> all = new LinkedHashMap<>(values.lookups);
    all.put(Objects.requireNonNull(name, "name"), Objects.requireNonNull(table, "table"));
    return with(copy -> copy.lookups = Collections.unmodifiableMap(all));
  }

  /// Whether a `transform` of a fixed-size list gives a fixed-size list. By default it gives a
  /// list.
  public Options withFixedSizeLists(boolean keep) {
    return with(copy -> copy.fixedSizeLists = keep);
  }

  public boolean ansi() {
    return values.ansi;
  }

  public ZoneId timeZone() {
    return values.timeZone;
  }

  public Backend backend() {
    return values.backend;
  }

  public int workers() {
    return values.workers;
  }

  public int minGroup() {
    return values.minGroup;
  }

  public boolean fallback() {
    return values.fallback;
  }

  public Optional<String> filter() {
    return Optional.ofNullable(values.filter);
  }

  /// The keys that [#withTop] was given.
  public Optional<String> topKeys() {
    return Optional.ofNullable(values.topKeys);
  }

  /// Its number of rows, or else the greatest `long`.
  public long topRows() {
    return values.topRows;
  }

  /// The type of each parameter by its name, in the order declared.
  public Map<String, String> parameters() {
    return values.parameters;
  }

  public List<UserFunction> functions() {
    return values.functions;
  }

  public Map<String, Lookup> lookups() {
    return values.lookups;
  }

  public boolean fixedSizeLists() {
    return values.fixedSizeLists;
  }

  private Options with(Consumer<Values> change) {
    Values copy = values.clone();
    change.accept(copy);
    return new Options(copy);
  }

  /// Never changed once it is in the final field, which publishes it safely.
  private static final class Values implements Cloneable {
    boolean ansi = true;
    ZoneId timeZone = ZoneOffset.UTC;
    Backend backend = Backend.AUTO;
    int workers = Runtime.getRuntime().availableProcessors();
    int minGroup = 2;
    boolean fallback = true;
    @Nullable String filter;
    @Nullable String topKeys;
    long topRows = Long.MAX_VALUE;
    Map<String, String> parameters = Map.of();
    Map<String, Lookup> lookups = Map.of();
    List<UserFunction> functions = List.of();
    boolean fixedSizeLists;

    @Override
    protected Values clone() {
      try {
        return (Values) super.clone();
      } catch (CloneNotSupportedException e) {
        throw new AssertionError(e);
      }
    }
  }
}
