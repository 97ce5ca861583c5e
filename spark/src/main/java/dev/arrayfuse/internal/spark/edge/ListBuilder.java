package dev.arrayfuse.internal.spark.edge;

import dev.arrayfuse.internal.columnar.Shape;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.apache.spark.sql.vectorized.ArrowColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;

/// Arrays, and maps as arrays of their entries.
final class ListBuilder extends RangeBuilder {
  private final ColumnBuilder elements = children().getFirst();
  private final boolean isMap;

  ListBuilder(Shape shape, BufferAllocator allocator) {
    super(shape, allocator);
    isMap = shape.type() instanceof ArrowType.Map;
  }

  @Override
  void set(int position, SpecializedGetters source, int ordinal) {
    if (isMap) {
      MapData map = source.getMap(ordinal);
      elements.claim(map.numElements());
      elements.children().getFirst().appendAll(map.keyArray());
      elements.children().getLast().appendAll(map.valueArray());
    } else {
      elements.appendAll(source.getArray(ordinal));
    }
    setEnd(position, elements.count());
  }

  @Override
  void appendStored(WritableColumnVector lists, int from, int length) {
    // The children of a map's vector are its keys and its values, like those of a struct's.
    ColumnVector source = isMap ? lists : lists.arrayData();
    appendRuns(
        lists, from, length, lists::getArrayOffset, lists::getArrayLength, elementsOf(source));
  }

  @Override
  void appendForeign(ColumnVector vector, int from, int length) {
    if (vector instanceof ArrowColumnVector arrow
        && arrow.getValueVector() instanceof ListVector lists) {
      appendRuns(
          vector,
          from,
          length,
          lists::getElementStartIndex,
          row -> lists.getElementEndIndex(row) - lists.getElementStartIndex(row),
          elementsOf(new ArrowColumnVector(lists.getDataVector())));
    } else {
      super.appendForeign(vector, from, length);
    }
  }

  @Override
  void copyOnly(ReadFields read) {
    // A map's entries are no struct to Spark.
    (isMap ? elements.children() : children()).forEach(child -> child.copyOnly(read));
  }

  private RunCopier elementsOf(ColumnVector source) {
    return isMap
        ? (start, length, _) -> ((StructBuilder) elements).appendFields(source, start, length)
        : (start, length, _) -> elements.appendRange(source, start, length);
  }
}
