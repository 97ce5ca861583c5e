package dev.arrayfuse.internal.parity;

import dev.arrayfuse.internal.parity.trial.Sample;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;

/// Some rows of the batch that a user's reader holds. It is valid until the reader moves on.
///
/// @param firstRow the number, in the whole input, of the vectors' first row
record ReaderSample(
    List<FieldVector> vectors, DictionaryProvider dictionaries, long firstRow, int start, int rows)
    implements Sample {
  @Override
  public <T> T read(BufferAllocator allocator, Function<VectorSchemaRoot, T> reader) {
    VectorSchemaRoot borrowed =
        new VectorSchemaRoot(vectors.stream().map(FieldVector::getField).toList(), vectors, rows);
    if (vectors.stream().allMatch(vector -> vector.getValueCount() == rows)) {
      return reader.apply(borrowed);
    }
    int all = vectors.getFirst().getValueCount();
    try (VectorSchemaRoot part =
        new VectorSchemaRoot(borrowed.getSchema(), vectors, all).slice(start, rows)) {
      return reader.apply(part);
    }
  }

  @Override
  public Sample slice(int from, int end) {
    return new ReaderSample(vectors, dictionaries, firstRow, start + from, end - from);
  }

  @Override
  public Sample withColumns(Predicate<String> kept) {
    List<FieldVector> some =
        vectors.stream().filter(vector -> kept.test(vector.getName())).toList();
    return new ReaderSample(some, dictionaries, firstRow, start, rows);
  }

  @Override
  public String remark() {
    return "row 0 here is row " + (firstRow + start) + " of the input";
  }
}
