package dev.arrayfuse.internal.parity.trial;

import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;

/// One batch of input, and the smaller batches that can be cut from it.
public interface Sample {
  int rows();

  /// Lends the batch to `reader`.
  <T> T read(BufferAllocator allocator, Function<VectorSchemaRoot, T> reader);

  /// The rows from `start` up to but not including `end`.
  Sample slice(int start, int end);

  Sample withColumns(Predicate<String> kept);

  /// Batches of as many rows that hold less, the boldest cuts first.
  default Stream<Sample> simpler() {
    return Stream.empty();
  }

  default DictionaryProvider dictionaries() {
    return new DictionaryProvider.MapDictionaryProvider();
  }

  /// What the values do not show about the batch, or nothing.
  String remark();
}
