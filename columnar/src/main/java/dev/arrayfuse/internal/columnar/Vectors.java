package dev.arrayfuse.internal.columnar;

import dev.arrayfuse.internal.columnar.memory.Workspace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.ForeignAllocation;
import org.apache.arrow.memory.ReferenceManager;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseLargeVariableWidthVector;
import org.apache.arrow.vector.BaseVariableWidthVector;
import org.apache.arrow.vector.BaseVariableWidthViewVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.NullVector;
import org.apache.arrow.vector.complex.DenseUnionVector;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.LargeListViewVector;
import org.apache.arrow.vector.complex.ListViewVector;
import org.apache.arrow.vector.complex.UnionVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.types.Types;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.jspecify.annotations.Nullable;

/// Arrow's vectors to columns and back, with no copy.
public final class Vectors {
  private Vectors() {}

  /// Checks the vector's type, and that its buffers are alive and long enough. It changes nothing
  /// in the vector.
  ///
  /// @param dictionaries null if the values behind dictionary indexes will not be read
  public static Column read(
      Shape shape, FieldVector vector, @Nullable DictionaryProvider dictionaries) {
    if (vector instanceof ExtensionTypeVector<?> extension) {
      return read(shape, extension.getUnderlyingVector(), dictionaries);
    }
    checkType(shape, vector);
    List<Column> children = List.of();
    if (!shape.children().isEmpty()) {
      List<FieldVector> vectors = vector.getChildrenFromFields();
      if (vectors.size() != shape.children().size()) {
        throw mismatch(shape, vector);
      }
      children = new ArrayList<>(vectors.size());
      for (int i = 0; i < vectors.size(); i++) {
        children.add(readChild(shape, shape.child(i), vectors.get(i), dictionaries));
      }
    }
    Column column =
        new Column(
            shape,
            vector.getValueCount(),
            buffers(shape.layout(), vector),
            children,
            dictionaries == null ? null : dictionary(shape, dictionaries));
    Sizes.check(column);
    if (vector instanceof DecimalVector && shape.width() < DecimalVector.TYPE_WIDTH) {
      NarrowDecimals.check(column);
    }
    return column;
  }

  private static Column readChild(
      Shape parent, Shape shape, FieldVector vector, @Nullable DictionaryProvider dictionaries) {
    // A list that was written without any element has not learned its elements' type.
    if (parent.layout().isList() && vector instanceof NullVector && vector.getValueCount() == 0) {
      return untyped(shape);
    }
    if (parent.layout() == Layout.STRUCT
        && parent.field().getType() instanceof ArrowType.Struct
        && !shape.field().getName().equals(vector.getName())) {
      throw mismatch(shape, vector);
    }
    return read(shape, vector, dictionaries);
  }

  private static Column untyped(Shape shape) {
    Shape values = shape.dictionary();
    return new Column(
        shape,
        0,
        Collections.nCopies(3, new ArrowBuf(ReferenceManager.NO_OP, null, 0, 0)),
        shape.children().stream().map(Vectors::untyped).toList(),
        values == null ? null : untyped(values));
  }

  private static void checkType(Shape shape, FieldVector vector) {
    // The field of a nested vector is built anew by each call, so ask only for a leaf's.
    boolean same =
        switch (shape.layout()) {
          case NULL, BITS, FIXED, BYTES, BYTE_VIEWS, FIXED_LIST ->
              Layout.storageType(vector.getField().getType()).equals(shape.type());
          case SPARSE_UNION -> vector instanceof UnionVector;
          case DENSE_UNION -> vector instanceof DenseUnionVector;
          case LIST, LIST_VIEW, STRUCT, RUNS ->
              vector.getMinorType() == Types.getMinorTypeForArrowType(shape.type());
        };
    if (same && shape.layout() == Layout.FIXED) {
      DictionaryEncoding expected = shape.field().getDictionary();
      DictionaryEncoding actual = vector.getField().getDictionary();
      same =
          expected == null ? actual == null : actual != null && actual.getId() == expected.getId();
    }
    if (!same) {
      throw mismatch(shape, vector);
    }
    if (!hasLayout(shape, vector)) {
      throw ArrowErrors.malformed(
          shape,
          "its %s has the type %s".formatted(vector.getClass().getSimpleName(), shape.type()));
    }
  }

  /// Arrow lets a vector of any class be given a field of any type.
  private static boolean hasLayout(Shape shape, FieldVector vector) {
    return switch (shape.layout()) {
      case BITS -> vector instanceof BitVector;
      // Arrow Java has no classes for narrow decimals, and loads them into this one as they are.
      case FIXED ->
          vector instanceof BaseFixedWidthVector fixed
              && (fixed.getTypeWidth() == shape.width()
                  || (vector instanceof DecimalVector && shape.isDecimal() && shape.width() < 16));
      case BYTES ->
          shape.width() == Integer.BYTES
              ? vector instanceof BaseVariableWidthVector
              : vector instanceof BaseLargeVariableWidthVector;
      case BYTE_VIEWS -> vector instanceof BaseVariableWidthViewVector;
      case FIXED_LIST -> vector instanceof FixedSizeListVector;
      case NULL, LIST, LIST_VIEW, STRUCT, RUNS, SPARSE_UNION, DENSE_UNION -> true;
    };
  }

  private static ColumnException mismatch(Shape shape, FieldVector vector) {
    return ArrowErrors.mismatch(
        "column `%s` has %s in place of %s"
            .formatted(shape.column(), vector.getField(), shape.field()));
  }

  private static @Nullable Column dictionary(Shape shape, DictionaryProvider dictionaries) {
    Shape values = shape.dictionary();
    if (values == null) {
      return null;
    }
    long id = shape.field().getDictionary().getId();
    Dictionary dictionary = dictionaries.lookup(id);
    if (dictionary == null) {
      throw new ColumnException(
          "MISSING_DICTIONARY",
          "Column `%s` needs dictionary %d. Pass a DictionaryProvider that has it."
              .formatted(shape.column(), id));
    }
    return read(values, dictionary.getVector(), dictionaries);
  }

  private static List<ArrowBuf> buffers(Layout layout, FieldVector vector) {
    return switch (layout) {
      case NULL, RUNS -> List.of();
      case FIXED_LIST, STRUCT -> List.of(vector.getValidityBuffer());
      case BITS, FIXED -> List.of(vector.getValidityBuffer(), vector.getDataBuffer());
      case LIST -> List.of(vector.getValidityBuffer(), vector.getOffsetBuffer());
      case BYTES ->
          List.of(vector.getValidityBuffer(), vector.getOffsetBuffer(), vector.getDataBuffer());
      case LIST_VIEW ->
          List.of(
              vector.getValidityBuffer(),
              vector.getOffsetBuffer(),
              vector instanceof ListViewVector view
                  ? view.getSizeBuffer()
                  : ((LargeListViewVector) vector).getSizeBuffer());
      case BYTE_VIEWS -> {
        List<ArrowBuf> buffers =
            new ArrayList<>(List.of(vector.getValidityBuffer(), vector.getDataBuffer()));
        buffers.addAll(((BaseVariableWidthViewVector) vector).getDataBuffers());
        yield buffers;
      }
      case SPARSE_UNION -> List.of(((UnionVector) vector).getTypeBuffer());
      case DENSE_UNION ->
          List.of(((DenseUnionVector) vector).getTypeBuffer(), vector.getOffsetBuffer());
    };
  }

  /// Makes the vector hold the column's buffers. Its own allocator is `allocator`.
  public static void load(Column column, FieldVector vector, BufferAllocator allocator) {
    if (Dictionaries.isEncoded(column)) {
      try (Workspace memory = new Workspace(allocator)) {
        load(Dictionaries.decoded(column, memory), vector, allocator);
      }
      return;
    }
    // The number of nulls matters only where the validity buffer is missing, and it never is.
    ArrowFieldNode node = new ArrowFieldNode(column.count(), -1);
    List<ArrowBuf> buffers = column.buffers();
    boolean hasForeign = false;
    for (int i = 0; i < buffers.size(); i++) {
      hasForeign |= isForeign(buffers.get(i), allocator);
    }
    if (hasForeign) {
      loadForeign(node, buffers, vector, allocator);
    } else {
      vector.loadFieldBuffers(node, buffers);
    }
    if (!column.children().isEmpty()) {
      List<FieldVector> children = vector.getChildrenFromFields();
      for (int i = 0; i < children.size(); i++) {
        load(column.child(i), children.get(i), allocator);
      }
    }
  }

  private static boolean isForeign(ArrowBuf buffer, BufferAllocator allocator) {
    ReferenceManager manager = buffer.getReferenceManager();
    return !manager.equals(ReferenceManager.NO_OP)
        && !manager.getAllocator().equals(allocator)
        && !manager.getAllocator().getRoot().equals(allocator.getRoot());
  }

  /// Arrow shares no buffer between two roots, so the memory is wrapped anew.
  private static void loadForeign(
      ArrowFieldNode node, List<ArrowBuf> buffers, FieldVector vector, BufferAllocator allocator) {
    List<ArrowBuf> wrapped = new ArrayList<>();
    try {
      for (ArrowBuf buffer : buffers) {
        Borrowed borrowed = new Borrowed(buffer);
        wrapped.add(allocator.wrapForeignAllocation(borrowed));
        borrowed.retain();
      }
      vector.loadFieldBuffers(node, wrapped);
    } finally {
      wrapped.forEach(ArrowBuf::close);
    }
  }

  private static final class Borrowed extends ForeignAllocation {
    private final ArrowBuf original;
    private boolean retained;

    Borrowed(ArrowBuf original) {
      super(original.capacity(), original.memoryAddress());
      this.original = original;
    }

    void retain() {
      original.getReferenceManager().retain();
      retained = true;
    }

    @Override
    protected void release0() {
      if (retained) {
        original.close();
      }
    }
  }
}
