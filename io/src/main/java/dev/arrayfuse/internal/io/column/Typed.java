package dev.arrayfuse.internal.io.column;

import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/// What a field says of a column's values, worked out once for the loops over its rows.
public abstract sealed class Typed permits Column, ColumnBuilder {
  final Field field;
  final ArrowType type;
  final Layout layout;
  final int width;
  private final Kind kind;

  Typed(Field field) {
    this.field = field;
    this.type = Fields.type(field);
    this.layout = Layout.of(field);
    this.width = Layout.width(field);
    this.kind = Kind.of(field);
  }

  public final Field field() {
    return field;
  }

  public final ArrowType type() {
    return type;
  }

  public final Layout layout() {
    return layout;
  }

  public final Kind kind() {
    return kind;
  }

  /// See [Layout#width].
  public final int width() {
    return width;
  }
}
