package dev.arrayfuse.it.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Lookup;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.Text;
import dev.arrayfuse.internal.expr.parse.Ddl;
import dev.arrayfuse.it.conformance.Batches;
import dev.arrayfuse.it.conformance.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;

/// Computed strings on a device. The CPU takes the rows that are not ASCII.
class GpuStringsTest {
  private static final List<String> SELECT =
      List.of(
          "transform(a, t -> lower(trim(t)))",
          "transform(a, t -> concat('#', split_part(t, '/', 2), s))",
          "transform(a, (t, i) -> substr(t, i - 2, 3))",
          "filter(a, t -> upper(left(ltrim(t), 2)) = 'AB')",
          "right(rtrim(s), length(s) - 2)",
          "transform(a, t -> lookup('sizes', lower(trim(t))))");
  private static final List<String> ASCII =
      Arrays.asList(
          "",
          " ",
          " Ab/cD ",
          "ab",
          "x/y/z",
          "/",
          "@[`{AZaz",
          null,
          "a long one, of more than sixteen bytes");

  @Test
  void asciiStaysOnTheDeviceAndOtherRowsGoToTheCpu() {
    Gpu.device();
    try (BufferAllocator allocator = new RootAllocator();
        VectorSchemaRoot sizes =
            Batches.build(
                new Table(
                    Ddl.schema("k STRING, v INT"),
                    ASCII.stream()
                        .filter(Objects::nonNull)
                        .map(key -> List.<Object>of(Text.of(key), key.length()))
                        .toList()),
                allocator);
        Lookup lookup = Lookup.of(sizes.getVector(0), sizes.getVector(1), allocator);
        VectorSchemaRoot ascii = Batches.build(table(ASCII), allocator);
        VectorSchemaRoot mixed =
            Batches.build(
                table(Stream.concat(ASCII.stream(), Stream.of(" Éß/İ ")).toList()), allocator)) {
      Options options =
          Options.defaults().withLookup("sizes", lookup).withFilter("lower(s) <> 'ab'");
      try (Projector gpu =
              Projector.compile(
                  ascii.getSchema(), SELECT, options.withBackend(Backend.GPU).withFallback(false));
          Projector reference =
              Projector.compile(
                  ascii.getSchema(), SELECT, options.withBackend(Backend.REFERENCE))) {
        assertEquals(rows(reference, ascii, allocator), rows(gpu, ascii, allocator));
        assertEquals(0, gpu.counters().batches().get(Backend.CPU));
        assertEquals(rows(reference, mixed, allocator), rows(gpu, mixed, allocator));
        assertEquals(1, gpu.counters().batches().get(Backend.CPU));
      }
    }
  }

  private static Table table(List<String> words) {
    Random random = new Random(1);
    Supplier<Object> word =
        () ->
            Optional.ofNullable(words.get(random.nextInt(words.size()))).map(Text::of).orElse(null);
    return new Table(
        Ddl.schema("s STRING, a ARRAY<STRING>"),
        Stream.generate(
                () ->
                    Arrays.asList(
                        word.get(), Stream.generate(word).limit(random.nextInt(6)).toList()))
            .limit(300)
            .toList());
  }

  private static Object rows(
      Projector projector, VectorSchemaRoot batch, BufferAllocator allocator) {
    try (VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
      return Batches.rows(result);
    }
  }
}
