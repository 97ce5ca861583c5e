package dev.arrayfuse.internal.io.column;

import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/// The physical layouts of the Arrow columnar format.
public enum Layout {
  NULL(0),
  BITS(2),
  FIXED(2),
  BYTES(3),
  LARGE_BYTES(3),
  /// Followed by any number of data buffers.
  BYTES_VIEW(2),
  LIST(2),
  LARGE_LIST(2),
  LIST_VIEW(3),
  LARGE_LIST_VIEW(3),
  FIXED_LIST(1),
  STRUCT(1),
  SPARSE_UNION(1),
  DENSE_UNION(2),
  RUN_END(0),
  DICTIONARY(2);

  /// The size of one entry of a [#BYTES_VIEW].
  public static final int VIEW_WIDTH = 16;

  /// The longest value that such an entry holds itself.
  public static final int INLINE_BYTES = 12;

  private final int bufferCount;

  Layout(int bufferCount) {
    this.bufferCount = bufferCount;
  }

  public static Layout of(Field field) {
    if (field.getDictionary() != null) {
      return DICTIONARY;
    }
    return switch (Fields.type(field)) {
      case ArrowType.Null _ -> NULL;
      case ArrowType.Bool _ -> BITS;
      case ArrowType.Utf8 _, ArrowType.Binary _ -> BYTES;
      case ArrowType.LargeUtf8 _, ArrowType.LargeBinary _ -> LARGE_BYTES;
      case ArrowType.Utf8View _, ArrowType.BinaryView _ -> BYTES_VIEW;
      case ArrowType.List _, ArrowType.Map _ -> LIST;
      case ArrowType.LargeList _ -> LARGE_LIST;
      case ArrowType.ListView _ -> LIST_VIEW;
      case ArrowType.LargeListView _ -> LARGE_LIST_VIEW;
      case ArrowType.FixedSizeList _ -> FIXED_LIST;
      case ArrowType.Struct _ -> STRUCT;
      case ArrowType.Union union -> union.getMode() == UnionMode.Dense ? DENSE_UNION : SPARSE_UNION;
      case ArrowType.RunEndEncoded _ -> RUN_END;
      default -> FIXED;
    };
  }

  /// The bytes of one value, index, offset or view; for a fixed-size list, its size.
  public static int width(Field field) {
    return switch (of(field)) {
      case NULL, STRUCT, RUN_END -> 0;
      case BITS, SPARSE_UNION -> 1;
      case BYTES, LIST, LIST_VIEW, DENSE_UNION -> Integer.BYTES;
      case LARGE_BYTES, LARGE_LIST, LARGE_LIST_VIEW -> Long.BYTES;
      case BYTES_VIEW -> VIEW_WIDTH;
      case FIXED_LIST -> ((ArrowType.FixedSizeList) Fields.type(field)).getListSize();
      case DICTIONARY -> field.getDictionary().getIndexType().getBitWidth() / 8;
      case FIXED -> valueWidth(Fields.type(field));
    };
  }

  private static int valueWidth(ArrowType type) {
    return switch (type) {
      case ArrowType.Int integer -> integer.getBitWidth() / 8;
      case ArrowType.Decimal decimal -> decimal.getBitWidth() / 8;
      case ArrowType.Time time -> time.getBitWidth() / 8;
      case ArrowType.FixedSizeBinary binary -> binary.getByteWidth();
      case ArrowType.FloatingPoint real ->
          switch (real.getPrecision()) {
            case HALF -> 2;
            case SINGLE -> 4;
            case DOUBLE -> 8;
          };
      case ArrowType.Date date ->
          switch (date.getUnit()) {
            case DAY -> 4;
            case MILLISECOND -> 8;
          };
      case ArrowType.Interval interval ->
          switch (interval.getUnit()) {
            case YEAR_MONTH -> 4;
            case DAY_TIME -> 8;
            case MONTH_DAY_NANO -> 16;
          };
      default -> 8;
    };
  }

  public int bufferCount() {
    return bufferCount;
  }

  /// Whether the first buffer is a validity bitmap.
  public boolean hasValidity() {
    return this != NULL && this != RUN_END && !isUnion();
  }

  public boolean isUnion() {
    return this == SPARSE_UNION || this == DENSE_UNION;
  }

  public boolean isBytes() {
    return this == BYTES || this == LARGE_BYTES || this == BYTES_VIEW;
  }

  /// Whether it is any kind of list, a map included.
  public boolean isList() {
    return switch (this) {
      case LIST, LARGE_LIST, LIST_VIEW, LARGE_LIST_VIEW, FIXED_LIST -> true;
      default -> false;
    };
  }

  /// Whether a row only points at its value, in another column.
  public boolean isIndirect() {
    return this == DICTIONARY || this == RUN_END || isUnion();
  }
}
