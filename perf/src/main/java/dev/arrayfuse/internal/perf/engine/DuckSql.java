package dev.arrayfuse.internal.perf.engine;

import static java.util.stream.Collectors.joining;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Simple;
import dev.arrayfuse.internal.perf.workload.Checksum;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/// Literals and checksums in DuckDB's SQL.
final class DuckSql {
  /// An expression for some leaves of an output, as a number or as a flat list of numbers.
  private record Leaves(String sql, boolean isList, boolean isFloating) {
    String totals() {
      return (isList
              ? "coalesce(sum(list_count(%s)), 0), coalesce(sum(list_sum(%<s)), 0)"
              : "count(%s), coalesce(sum(%<s), 0)")
          .formatted(sql);
    }
  }

  private DuckSql() {}

  static String literal(Object value) {
    return switch (value) {
      case List<?> list -> list.stream().map(DuckSql::literal).collect(joining(", ", "[", "]"));
      case String text -> "'" + text.replace("'", "''") + "'";
      case Float number -> "'" + number + "'::FLOAT";
      default -> value.toString();
    };
  }

  /// @param execute runs a query, and returns its row
  static List<Checksum> checksums(
      String query, List<DataType> types, Function<String, List<String>> execute) {
    List<String> names = IntStream.range(0, types.size()).mapToObj(i -> "o" + i).toList();
    List<List<Leaves>> outputs =
        IntStream.range(0, types.size()).mapToObj(i -> leaves(names.get(i), types.get(i))).toList();
    String totals =
        outputs.stream().flatMap(List::stream).map(Leaves::totals).collect(joining(","));
    Iterator<String> cells =
        execute
            .apply(
                "SELECT %s FROM (%s\n) AS q(%s)".formatted(totals, query, String.join(",", names)))
            .iterator();
    List<Checksum> checksums = new ArrayList<>();
    for (List<Leaves> output : outputs) {
      long count = 0;
      long integers = 0;
      double doubles = 0;
      for (Leaves leaves : output) {
        count += Long.parseLong(cells.next());
        if (leaves.isFloating()) {
          doubles += Double.parseDouble(cells.next());
        } else {
          integers += new BigInteger(cells.next()).longValue();
        }
      }
      checksums.add(new Checksum(count, integers, doubles));
    }
    return checksums;
  }

  private static List<Leaves> leaves(String value, DataType type) {
    return switch (type) {
      case DataType.Array(DataType element) ->
          leaves("e", element).stream().map(inner -> ofElements(value, inner)).toList();
      case DataType.Struct(List<DataType.Field> fields) ->
          fields.stream()
              .flatMap(field -> leaves(value + "['" + field.name() + "']", field.type()).stream())
              .toList();
      default ->
          List.of(
              new Leaves(
                  number(value, type), false, type == Simple.FLOAT || type == Simple.DOUBLE));
    };
  }

  private static Leaves ofElements(String list, Leaves inner) {
    String each =
        inner.sql().equals("e")
            ? list
            : "list_transform(%s, lambda e: %s)".formatted(list, inner.sql());
    return new Leaves(inner.isList() ? "flatten(" + each + ")" : each, true, inner.isFloating());
  }

  private static String number(String value, DataType type) {
    return switch (type) {
      case Simple.BOOLEAN -> value + "::INT";
      case Simple.STRING -> "strlen(" + value + ")";
      case Simple.DATE -> "(" + value + " - DATE '1970-01-01')";
      case Simple.TIMESTAMP, Simple.TIMESTAMP_NTZ -> "epoch_us(" + value + ")";
      case DataType.Decimal(_, int scale) ->
          "(%s::DECIMAL(38,%s) * 1%s)::HUGEINT".formatted(value, scale, "0".repeat(scale));
      default -> value;
    };
  }
}
