package dev.arrayfuse.internal.columnar;

import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/// What a type's values mean, whatever their width and layout.
public enum Kind {
  NULL,
  BOOLEAN,
  INTEGER,
  REAL,
  DECIMAL,
  STRING,
  BINARY,
  DATE,
  TIME,
  TIMESTAMP,
  DURATION,
  INTERVAL,
  LIST,
  MAP,
  STRUCT,
  UNION;

  public static Kind of(Field field) {
    ArrowType type = Layout.storageType(field.getType());
    return type instanceof ArrowType.RunEndEncoded ? of(field.getChildren().get(1)) : of(type);
  }

  static Kind of(ArrowType type) {
    return switch (type.getTypeID()) {
      case Null, NONE, RunEndEncoded -> NULL;
      case Bool -> BOOLEAN;
      case Int -> INTEGER;
      case FloatingPoint -> REAL;
      case Decimal -> DECIMAL;
      case Utf8, LargeUtf8, Utf8View -> STRING;
      case Binary, LargeBinary, BinaryView, FixedSizeBinary -> BINARY;
      case Date -> DATE;
      case Time -> TIME;
      case Timestamp -> TIMESTAMP;
      case Duration -> DURATION;
      case Interval -> INTERVAL;
      case List, LargeList, ListView, LargeListView, FixedSizeList -> LIST;
      case Map -> MAP;
      case Struct -> STRUCT;
      case Union -> UNION;
    };
  }

  public boolean isNumber() {
    return this == INTEGER || this == REAL || this == DECIMAL;
  }

  public boolean isNested() {
    return this == LIST || this == MAP || this == STRUCT || this == UNION;
  }
}
