package dev.arrayfuse.internal.spark.edge;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.apache.parquet.column.Dictionary;
import org.apache.spark.sql.execution.datasources.parquet.ParquetDictionary;
import org.apache.spark.sql.execution.vectorized.WritableColumnVector;
import org.jspecify.annotations.Nullable;

/// The dictionary of a Parquet column chunk, which Spark's vectors hold but do not show. Spark
/// wraps it anew for each batch, so only the inner object tells that it is still the same.
record FileDictionary(Dictionary entries) {
  private static final VarHandle WRAPPER =
      field(WritableColumnVector.class, org.apache.spark.sql.execution.vectorized.Dictionary.class);
  private static final VarHandle INNER = field(ParquetDictionary.class, Dictionary.class);

  /// Null unless the vector's values are indexes into one.
  static @Nullable FileDictionary of(WritableColumnVector vector) {
    return WRAPPER.get(vector) instanceof ParquetDictionary wrapper
        ? new FileDictionary((Dictionary) INNER.get(wrapper))
        : null;
  }

  int size() {
    return entries.getMaxId() + 1;
  }

  byte[] bytes(int index) {
    return entries.decodeToBinary(index).getBytesUnsafe();
  }

  private static VarHandle field(Class<?> owner, Class<?> type) {
    try {
      return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
          .findVarHandle(owner, "dictionary", type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This Spark keeps Parquet's dictionaries elsewhere.", e);
    }
  }
}
