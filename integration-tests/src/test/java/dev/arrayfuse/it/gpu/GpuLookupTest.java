package dev.arrayfuse.it.gpu;

import dev.arrayfuse.Lookup;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.conformance.Table;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;

class GpuLookupTest {
  private static final Table ROWS =
      new Table(
          Ddl.schema("k INT, v DOUBLE, s STRING"),
          IntStream.range(0, 1500)
              .mapToObj(
                  i ->
                      Arrays.<Object>asList(
                          i % 50 == 0 ? null : i * i % 1201 - 600,
                          i % 9 == 0 ? null : i * 0.5,
                          Text.of("s" + i)))
              .toList());

  @Test
  void integerAndStringKeysAreProbedOnTheDevice() {
    Gpu.device();
    String squares =
        IntStream.range(0, 40).mapToObj(i -> i * i + "").collect(Collectors.joining(", "));
    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot batch = Samples.ragged(200, allocator);
        VectorSchemaRoot rows = Batches.build(ROWS, allocator);
        Lookup numbers = Lookup.of(rows.getVector("k"), rows.getVector("v"), allocator);
        Lookup names = Lookup.of(rows.getVector("k"), rows.getVector("s"), allocator);
        Lookup byName = Lookup.of(rows.getVector("s"), rows.getVector("k"), allocator)) {
      Options options =
          Gpu.ONLY
              .withLookup("numbers", numbers)
              .withLookup("names", names)
              .withLookup("byName", byName);
      Gpu.assertAgreesWithReference(
          batch,
          List.of(
              "transform(a, x -> lookup('numbers', x))",
              "transform(a, x -> lookup_all('numbers', x + id))",
              "transform(a, x -> lookup('names', x))",
              "flatten(transform(a, x -> lookup_all('names', x)))",
              "aggregate(lookup_all('numbers', k), 0D, (s, v) -> s + nvl(v, 0))",
              "filter(a, x -> x IN (" + squares + ") OR array_contains(a, x + 1))"),
          options,
          allocator);
      Gpu.assertAgreesWithReference(rows, List.of("lookup('byName', s)"), options, allocator);
    }
  }
}
