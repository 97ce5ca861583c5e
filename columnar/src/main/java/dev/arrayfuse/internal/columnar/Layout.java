package dev.arrayfuse.internal.columnar;

import org.apache.arrow.vector.TypeLayout;
import org.apache.arrow.vector.types.UnionMode;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/// The physical layouts, each with its buffers in Arrow's order.
public enum Layout {
  NULL,
  /// Validity, bits.
  BITS,
  /// Validity, values.
  FIXED,
  /// Validity, offsets, bytes.
  BYTES,
  /// Validity, views, any number of byte buffers.
  BYTE_VIEWS,
  /// Validity, offsets. A map is a list too.
  LIST,
  /// Validity, offsets, sizes.
  LIST_VIEW,
  /// Validity.
  FIXED_LIST,
  /// Validity.
  STRUCT,
  /// Type ids.
  SPARSE_UNION,
  /// Type ids, offsets.
  DENSE_UNION,
  /// No buffers; the children are the run ends and the values.
  RUNS;

  public boolean hasValidity() {
    return this != NULL && !isUnion() && this != RUNS;
  }

  public boolean isList() {
    return this == LIST || this == LIST_VIEW || this == FIXED_LIST;
  }

  public boolean isUnion() {
    return this == SPARSE_UNION || this == DENSE_UNION;
  }

  public boolean isBytes() {
    return this == BYTES || this == BYTE_VIEWS;
  }

  /// Not counting the byte buffers of views.
  public int bufferCount() {
    return switch (this) {
      case NULL, RUNS -> 0;
      case FIXED_LIST, STRUCT, SPARSE_UNION -> 1;
      case BITS, FIXED, BYTE_VIEWS, LIST, DENSE_UNION -> 2;
      case BYTES, LIST_VIEW -> 3;
    };
  }

  /// That of the field's type, whether or not it has a dictionary.
  public static Layout of(Field field) {
    return of(storageType(field.getType()));
  }

  static Layout of(ArrowType type) {
    return switch (type.getTypeID()) {
      case Null, NONE -> NULL;
      case Bool -> BITS;
      case Int, FloatingPoint, Decimal, FixedSizeBinary -> FIXED;
      case Date, Time, Timestamp, Interval, Duration -> FIXED;
      case Utf8, LargeUtf8, Binary, LargeBinary -> BYTES;
      case Utf8View, BinaryView -> BYTE_VIEWS;
      case List, LargeList, Map -> LIST;
      case ListView, LargeListView -> LIST_VIEW;
      case FixedSizeList -> FIXED_LIST;
      case Struct -> STRUCT;
      case Union ->
          ((ArrowType.Union) type).getMode() == UnionMode.Dense ? DENSE_UNION : SPARSE_UNION;
      case RunEndEncoded -> RUNS;
    };
  }

  /// The bytes of a value or of an offset, or a fixed-size list's length. Negative if Arrow has no
  /// such type.
  public static int width(Field field) {
    return width(storageType(field.getType()));
  }

  static int width(ArrowType type) {
    return switch (type.getTypeID()) {
      case Utf8, Binary, List, Map, ListView, Union -> 4;
      case LargeUtf8, LargeBinary, LargeList, LargeListView -> 8;
      case Utf8View, BinaryView -> 16;
      case FixedSizeList -> ((ArrowType.FixedSizeList) type).getListSize();
      case FixedSizeBinary -> ((ArrowType.FixedSizeBinary) type).getByteWidth();
      case Decimal -> bytes(((ArrowType.Decimal) type).getBitWidth(), 32, 256);
      case Int -> bytes(((ArrowType.Int) type).getBitWidth(), 8, 64);
      case Time -> bytes(((ArrowType.Time) type).getBitWidth(), 32, 64);
      case FloatingPoint, Date, Timestamp, Interval, Duration ->
          TypeLayout.getTypeLayout(type).getBufferLayouts().getLast().getTypeBitWidth() / 8;
      case Null, NONE, Bool, Struct, RunEndEncoded -> 0;
    };
  }

  /// Negative unless the bits are a power of two in that range.
  private static int bytes(int bits, int least, int most) {
    return Integer.bitCount(bits) == 1 && bits >= least && bits <= most ? bits / 8 : -1;
  }

  /// The type that is stored, which for an extension is the one under it.
  public static ArrowType storageType(ArrowType type) {
    return type instanceof ArrowType.ExtensionType extension ? extension.storageType() : type;
  }
}
