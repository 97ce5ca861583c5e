package dev.arrayfuse.internal.io.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Kind;
import dev.arrayfuse.internal.columnar.MisfitException;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Workspace;
import dev.arrayfuse.internal.columnar.scan.RowSummary;
import dev.arrayfuse.internal.io.Bytes;
import dev.arrayfuse.internal.io.CorruptException;
import dev.arrayfuse.internal.io.parquet.LeafType;
import dev.arrayfuse.internal.io.parquet.Node;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// What a row group's statistics tell for certain.
record GroupSummary(ParquetFile file, RowGroup group, Workspace memory) implements RowSummary {
  @Override
  public @Nullable Column constant(int column) {
    return null;
  }

  @Override
  public @Nullable Bounds bounds(int column, List<Integer> members) {
    Node node = file.nodes().get(column);
    for (int member : members) {
      node = node.children().get(member);
    }
    Node.Leaf leaf = node.leaf();
    ColumnMetaData chunk =
        leaf == null || leaf.column() >= group.getColumnsSize()
            ? null
            : requireNonNull(group.getColumns()).get(leaf.column()).getMeta_data();
    Statistics statistics = chunk == null ? null : chunk.getStatistics();
    if (leaf == null || statistics == null) {
      return null;
    }
    boolean knowsNulls = statistics.isSetNull_count();
    return new Bounds(
        extremes(statistics, leaf, Shape.ofStored(node.field())),
        !knowsNulls || statistics.getNull_count() != 0,
        !knowsNulls || statistics.getNull_count() != group.getNum_rows(),
        Kind.of(node.field()) == Kind.REAL
            && !(statistics.isSetNan_count() && statistics.getNan_count() == 0));
  }

  private @Nullable Column extremes(Statistics statistics, Node.Leaf leaf, Shape shape) {
    LeafType type = leaf.type();
    boolean isCurrent =
        statistics.isSetMin_value()
            && statistics.isSetMax_value()
            && file.isOrderedByType(leaf.column());
    // The older pair was compared as signed bytes or numbers, whatever the type.
    boolean isSigned =
        type.physical() != Type.BYTE_ARRAY
            && type.physical() != Type.FIXED_LEN_BYTE_ARRAY
            && !shape.isUnsigned();
    byte[] least = isCurrent ? statistics.getMin_value() : statistics.getMin();
    byte[] greatest = isCurrent ? statistics.getMax_value() : statistics.getMax();
    // Rebasing does not keep the order around the days that the calendar skipped.
    if (least == null
        || greatest == null
        || !(isCurrent || isSigned)
        || type.physical() == Type.INT96
        || type.calendar() != null
        || shape.kind() == Kind.NULL) {
      return null;
    }
    Bytes plain = plain(type, least, greatest);
    try {
      return plain == null
          ? null
          : PlainValues.copying(plain.buffer(), shape, type, memory).read(2, memory);
    } catch (CorruptException | MisfitException _) {
      // A bound need not be a value of the column, and so need not fit its type.
      return null;
    }
  }

  /// Null if a bound has the wrong size.
  private static @Nullable Bytes plain(LeafType type, byte[] least, byte[] greatest) {
    Bytes plain = new Bytes();
    int width = type.physical() == Type.BOOLEAN ? 1 : type.width();
    if (type.physical() != Type.BYTE_ARRAY && (least.length != width || greatest.length != width)) {
      return null;
    }
    if (type.physical() == Type.BOOLEAN) {
      plain.write((least[0] & 1) | ((greatest[0] & 1) << 1));
      return plain;
    }
    for (byte[] bound : List.of(least, greatest)) {
      if (type.physical() == Type.BYTE_ARRAY) {
        plain.writeInt(bound.length);
      }
      plain.write(bound);
    }
    return plain;
  }
}
