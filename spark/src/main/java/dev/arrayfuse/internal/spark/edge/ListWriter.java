package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.Column;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.columnar.memory.Native;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/// Arrays and maps. A map is the size of its array of keys, that array, then its array of values.
final class ListWriter extends ValueWriter {
  private final @Nullable ValueWriter keys;
  private final ValueWriter values;

  ListWriter(Shape shape) {
    Shape element = shape.child(0);
    boolean isMap = shape.type() instanceof ArrowType.Map;
    keys = isMap ? of(element.child(0)) : null;
    values = of(isMap ? element.child(1) : element);
  }

  @Override
  void bind(Column column) {
    super.bind(column);
    Column elements = column.child(0);
    if (keys != null) {
      keys.bind(elements.child(0));
    }
    values.bind(keys != null ? elements.child(1) : elements);
  }

  @Override
  long write(int index, RowBytes out, int holder) {
    int from = Native.getInt(data() + 4L * index);
    int length = Native.getInt(data() + 4L * index + 4) - from;
    int start = out.size();
    if (keys != null) {
      out.claim(Long.BYTES);
      keys.writeArray(from, length, out);
      out.putLong(start, (long) out.size() - start - Long.BYTES);
    }
    values.writeArray(from, length, out);
    return referenceTo(start, out, holder);
  }
}
