package dev.arrayfuse.internal.spark.oracle;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.Expr.Literal;
import dev.arrayfuse.internal.parity.random.Generator;
import dev.arrayfuse.internal.parity.random.Recipe;
import dev.arrayfuse.internal.parity.random.Table.Column;
import dev.arrayfuse.internal.parity.trial.Edits;
import dev.arrayfuse.internal.parity.trial.Trial;
import dev.arrayfuse.it.conformance.Table;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/// A query and its input, as both Spark and the library can be asked it.
record Question(
    List<String> select, @Nullable String filter, Table table, boolean ansi, ZoneId zone) {
  /// Long batches test our tiles, which the parity harness does. Here they only cost time.
  private static final int MOST_ROWS = 24;

  /// Enough for a sort to merge runs.
  private static final int LONGEST_ARRAY = 70;

  private static final Pattern PARAMETER = Pattern.compile("(?<!:):(p\\d)");

  /// A projection of the parity harness. A parameter becomes a column, since Spark would take it
  /// for a literal and we do not.
  static Question generate(Recipe recipe, int number, ZoneId zone, BufferAllocator allocator) {
    Trial trial =
        Generator.generate(
            recipe,
            number,
            table -> {
              int rows = Math.min(table.rows(), MOST_ROWS);
              return new dev.arrayfuse.internal.parity.random.Table(
                  table.slice(0, rows).columns().stream().map(Question::shortened).toList(),
                  rows,
                  false);
            },
            allocator);
    var data = (dev.arrayfuse.internal.parity.random.Table) trial.data();
    List<Column> columns = new ArrayList<>(data.columns());
    trial
        .parameters()
        .forEach(
            (name, value) -> {
              Literal literal = (Literal) value;
              columns.add(
                  new Column(
                      name, literal.type(), Collections.nCopies(data.rows(), literal.value())));
            });

    Table table =
        new Table(
            columns.stream().map(column -> new Field(column.name(), column.type())).toList(),
            IntStream.range(0, data.rows())
                .mapToObj(
                    row ->
                        columns.stream()
                            .<@Nullable Object>map(column -> column.values().get(row))
                            .toList())
                .toList());
    return new Question(
        trial.select().stream().map(Question::withoutParameters).toList(),
        trial.options().filter().map(Question::withoutParameters).orElse(null),
        table,
        trial.options().ansi(),
        zone);
  }

  /// Leaves out the filter and the outputs whose text is unwanted, and those that name them.
  Question without(Predicate<String> isUnwanted) {
    List<String> unwanted = select.stream().filter(isUnwanted).toList();
    return with(
        select.stream()
            .filter(
                output -> unwanted.isEmpty() || Collections.disjoint(neededFor(output), unwanted))
            .toList(),
        filter == null || isUnwanted.test(filter) ? null : filter);
  }

  /// The output, and the earlier ones that it names.
  List<String> neededFor(String output) {
    return Edits.neededFor(select, output.replaceAll(".*[ (](\\w+)\\)?$", "$1"));
  }

  Options options() {
    Options options = Options.defaults().withAnsi(ansi).withTimeZone(zone).withWorkers(1);
    return filter == null ? options : options.withFilter(filter);
  }

  Question with(List<String> otherSelect, @Nullable String otherFilter) {
    return new Question(otherSelect, otherFilter, table, ansi, zone);
  }

  Question onRow(int row) {
    return new Question(
        select, filter, new Table(table.columns(), List.of(table.rows().get(row))), ansi, zone);
  }

  /// With only the columns that the text names.
  @Override
  public String toString() {
    String text = String.join(", ", select) + (filter == null ? "" : " WHERE " + filter);
    StringBuilder all = new StringBuilder(text + "\n  ANSI " + (ansi ? "on" : "off") + ", " + zone);
    for (int i = 0; i < table.columns().size(); i++) {
      Field column = table.columns().get(i);
      if (Pattern.compile("\\b" + Pattern.quote(column.name()) + "\\b").matcher(text).find()) {
        all.append("\n  ")
            .append(column.name())
            .append(' ')
            .append(column.type().sql())
            .append(':');
        for (List<@Nullable Object> row : table.rows()) {
          all.append(' ').append(row.get(i));
        }
      }
    }
    return all.toString();
  }

  private static Column shortened(Column column) {
    return new Column(
        column.name(),
        column.type(),
        column.values().stream()
            .map(
                value ->
                    value instanceof List<?> list && list.size() > LONGEST_ARRAY
                        ? list.subList(0, LONGEST_ARRAY)
                        : value)
            .toList());
  }

  private static String withoutParameters(String text) {
    return PARAMETER.matcher(text).replaceAll("$1");
  }
}
