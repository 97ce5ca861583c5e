package dev.arrayfuse.internal.io.csv;

import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.Text;
import dev.arrayfuse.internal.io.column.BatchReader;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Names;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.UnaryOperator;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/// The CSV files of an input. Each is scanned whole before any is read, even with a given schema,
/// since one late cell may be all that tells how the dates or numbers of a column are written.
public final class CsvFiles {
  private static final int SAMPLE_CHARS = 1 << 18;

  private final @Nullable Schema given;
  private final ZoneId zone;
  private final boolean skipsBadRows;
  private final Map<String, Header> headers = new LinkedHashMap<>();

  /// By their names without regard to case.
  private final Map<String, CsvColumn> columns = new LinkedHashMap<>();

  private final Set<String> headed = new HashSet<>();

  public CsvFiles(@Nullable Schema given, ZoneId zone, boolean skipsBadRows) {
    this.given = given;
    this.zone = zone;
    this.skipsBadRows = skipsBadRows;
  }

  /// Whether the first bytes of a file are lines of text with a separator in them.
  public static boolean recognizes(String head) {
    return isText(head)
        && head.lines().count() > 1
        && head.chars().anyMatch(c -> Header.SEPARATORS.indexOf(c) >= 0);
  }

  public static boolean isText(String head) {
    return head.startsWith("\377\376")
        || head.startsWith("\376\377")
        || head.chars().allMatch(c -> c >= ' ' || Character.isWhitespace(c));
  }

  public boolean isEmpty() {
    return headers.isEmpty();
  }

  public void scan(String file, InputStream in) throws IOException {
    Reader text = new BufferedReader(Text.reader(in));
    Header header =
        Header.of(
            sample(text),
            given == null ? List.of() : given.getFields().stream().map(Field::getName).toList());
    headers.put(file, header);
    List<CsvColumn> own = columnsOf(file, header);
    Records records = new Records(file, text, header.format());
    Records.Row first = null;
    Records.Row last = null;
    for (Records.Row row = records.next(); row != null; row = records.next()) {
      if (!header.precedes(row)) {
        continue;
      }
      String misfit = header.misfit(row);
      if (misfit == null) {
        last = row;
        if (first == null) {
          first = row;
        } else {
          add(file, row, own);
        }
      } else if (!skipsBadRows) {
        throw records.error(row.line(), misfit);
      }
    }
    if (first != null && last != null) {
      StrayRows stray =
          new StrayRows(
              records,
              own,
              column ->
                  given == null && !column.type(zone, null, true).equals(ArrowType.Utf8.INSTANCE));
      stray.checkIsNoHeader(first);
      add(file, first, own);
      stray.checkIsHeader(header);
      stray.checkIsNoTotal(last);
    }
  }

  private static void add(String file, Records.Row row, List<CsvColumn> columns) {
    for (int i = 0; i < columns.size(); i++) {
      if (!row.text(i).isEmpty()) {
        columns.get(i).add(new Votes.Cell(file, row.line(), row.text(i)));
      }
    }
  }

  private static String sample(Reader text) throws IOException {
    try {
      char[] sample = new char[SAMPLE_CHARS];
      text.mark(SAMPLE_CHARS + 1);
      int size = IOUtils.read(text, sample);
      text.reset();
      return new String(sample, 0, size);
    } catch (IOException e) {
      throw Records.worded(e);
    }
  }

  private List<CsvColumn> columnsOf(String file, Header header) {
    List<CsvColumn> own = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (int i = 0; i < header.names().size(); i++) {
      String name = header.name(i);
      if (!seen.add(Names.fold(name))) {
        throw Condition.COLUMN_ALREADY_EXISTS.error(
            "Cannot read %s: its header, on line %d, has `%s` twice.",
            file, header.line(), Text.cut(name, 100));
      }
      if (!header.names().get(i).isEmpty()) {
        headed.add(Names.fold(name));
      }
      own.add(columns.computeIfAbsent(Names.fold(name), _ -> new CsvColumn(name, givenKind(name))));
    }
    return own;
  }

  /// A column that the schema lacks is passed over as text is.
  private @Nullable Kind givenKind(String name) {
    return given == null
        ? null
        : given.getFields().stream()
            .filter(field -> Names.fold(field.getName()).equals(Names.fold(name)))
            .map(Kind::of)
            .findFirst()
            .orElse(Kind.STRING);
  }

  /// The columns that the files have, with their inferred types.
  public List<Field> fields() {
    boolean allowsComma = !allUse(",");
    Boolean usualComma = usualComma();
    return columns.entrySet().stream()
        .filter(column -> headed.contains(column.getKey()) || column.getValue().hasValues())
        .map(
            column ->
                Fields.nullable(
                    column.getValue().name(),
                    column.getValue().type(zone, usualComma, allowsComma),
                    List.of()))
        .toList();
  }

  private boolean allUse(String separator) {
    return headers.values().stream()
        .allMatch(header -> header.format().getDelimiterString().equals(separator));
  }

  public BatchReader open(String file, InputStream in, DoubleSupplier progress) throws IOException {
    Header header = Objects.requireNonNull(headers.get(file));
    Schema schema = given != null ? given : new Schema(fields());
    return new CsvReader(
        file,
        new Records(file, Text.reader(in), header.format()),
        header,
        schema,
        this::standardizer,
        skipsBadRows,
        progress);
  }

  private UnaryOperator<String> standardizer(Field field) {
    CsvColumn column = columns.get(Names.fold(field.getName()));
    return column == null
        ? UnaryOperator.identity()
        : column.standardizer(Kind.of(field), usualComma());
  }

  /// Files with commas between their cells have decimal points. In others, the other columns tell.
  private @Nullable Boolean usualComma() {
    List<Boolean> shown =
        columns.values().stream()
            .map(CsvColumn::hasDecimalComma)
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    if (allUse(",")) {
      return false;
    }
    return shown.size() == 1 ? shown.getFirst() : null;
  }
}
