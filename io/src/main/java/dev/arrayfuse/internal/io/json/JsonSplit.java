package dev.arrayfuse.internal.io.json;

import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.memory.Bytes;
import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.io.column.Batch;
import dev.arrayfuse.internal.io.column.BatchReader;
import dev.arrayfuse.internal.io.column.Fields;
import dev.arrayfuse.internal.io.column.Scan;
import dev.arrayfuse.internal.io.column.Split;
import dev.arrayfuse.io.BadRecord;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/// Parses one block: with a [PlainParser] as far as that can, and from there on with Jackson, which
/// takes every form and words every error.
final class JsonSplit implements Split {
  /// To add up a batch's size takes longer than to parse a short row.
  private static final int ROWS_BETWEEN_LOOKS = 32;

  private final JsonReader.Rules rules;
  private final Field row;
  private final String advice;

  /// The rows that the plain parser has not taken.
  private Block block;

  private boolean hasEnded;
  private @Nullable JsonRows unusual;

  JsonSplit(Block block, JsonReader.Rules rules, Scan scan) {
    this.block = block;
    this.rules = rules;
    this.row =
        Fields.nullable(
            "",
            ArrowType.Struct.INSTANCE,
            scan.columns().stream().map(rules.schema().getFields()::get).toList());
    this.advice =
        rules.origin() == JsonReader.Origin.SAMPLED
            ? " The schema was inferred from the start of the stream: give one, or a file."
            : "";
  }

  @Override
  public long firstRow() {
    return UNCOUNTED;
  }

  @Override
  public @Nullable Batch next(Workspace workspace) throws IOException {
    if (unusual != null) {
      return parseAny(unusual, List.of(), workspace);
    }
    if (hasEnded) {
      return null;
    }
    Batch plain = block.rest() == null ? parsePlain(workspace) : null;
    if (plain != null) {
      return plain;
    }
    JsonInference guess = rules.guess();
    if (guess != null) {
      guess.confirm(block, rules.schema().getFields());
    }
    List<BadRecord> bad =
        rules.skipsBadRows() && block.rest() == null ? removeBadRows(workspace) : List.of();
    unusual = new JsonRows(block, advice);
    return parseAny(unusual, bad, workspace);
  }

  /// Null if some row is not plain.
  private @Nullable Batch parsePlain(Workspace workspace) {
    try (Workspace scratch = new Workspace(workspace.allocator())) {
      long text = scratch.scratch(block.size() + Tokens.PADDING);
      long end = text + block.size();
      Bytes.write(block.bytes(), block.start(), block.size(), text);
      Native.fill(end, Tokens.PADDING, (byte) 0);
      ColumnBuilder builder = new ColumnBuilder(row, scratch);
      PlainParser parser = PlainParser.ofRows(builder, rules, end);
      long at = Tokens.afterBlanks(text);
      while (at < end && (builder.length() % ROWS_BETWEEN_LOOKS != 0 || hasRoom(builder))) {
        at = parser.parseRow(at);
        if (at == Tokens.UNUSUAL) {
          return null;
        }
      }
      hasEnded = at == end;
      block = hasEnded ? block : block.from(block.start() + (int) (at - text));
      Batch batch = batch(builder, parser::mayHaveSeen, List.of());
      batch.columns().forEach(column -> column.retainIn(workspace));
      return batch;
    }
  }

  private @Nullable Batch parseAny(JsonRows rows, List<BadRecord> bad, Workspace workspace)
      throws IOException {
    ColumnBuilder builder = new ColumnBuilder(row, workspace);
    ValueParser parser = new ValueParser(builder, rules.schema().getFields(), rules.origin());
    JsonRows.RowParser parse = parser::parse;
    boolean more = true;
    while (more && hasRoom(builder)) {
      more = rows.next(parse);
    }
    return builder.length() == 0 && bad.isEmpty() ? null : batch(builder, parser::mayHaveSeen, bad);
  }

  private List<BadRecord> removeBadRows(Workspace workspace) throws IOException {
    try (Workspace scratch = new Workspace(workspace.allocator())) {
      ColumnBuilder builder = new ColumnBuilder(row, scratch);
      ValueParser parser = new ValueParser(builder, rules.schema().getFields(), rules.origin());
      return BadRows.remove(
          block,
          advice,
          json -> {
            builder.clear();
            parser.parse(json);
          });
    }
  }

  private static boolean hasRoom(ColumnBuilder builder) {
    return builder.length() < BatchReader.BATCH_ROWS
        && builder.byteSize() < BatchReader.BATCH_BYTES;
  }

  private Batch batch(ColumnBuilder builder, Predicate<String> mayHaveSeen, List<BadRecord> bad) {
    rules.schema().getFields().stream()
        .map(Field::getName)
        .filter(mayHaveSeen)
        .forEach(rules.seen());
    return new Batch(builder.length(), builder.build().children(), 0, bad);
  }
}
