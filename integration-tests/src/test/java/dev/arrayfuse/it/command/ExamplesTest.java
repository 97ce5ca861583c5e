package dev.arrayfuse.it.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.io.Input;
import dev.arrayfuse.io.Output;
import examples.BatchExample;
import examples.FlightExample;
import examples.ParquetStreamExample;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final PrintStream out = new PrintStream(printed, true, UTF_8);

  @Test
  void batch() {
    BatchExample.run(out);
    String text = printed.toString(UTF_8);
    assertTrue(
        text.startsWith("scaled\thigh\ttotal\n[10,20,30]\t[3]\t6\n[]\t[]\t0\n[40,50]\t[4,5]\t9\n"),
        text);
    assertTrue(text.contains("3 lambdas"), text);
  }

  @Test
  void streamFromParquet(@TempDir Path folder) throws IOException {
    Path parquet = folder.resolve("readings.parquet");
    try (BufferAllocator allocator = new RootAllocator();
        Input input =
            Input.open(List.of(Script.ROOT.resolve("examples/readings.jsonl")), allocator);
        ArrowReader rows = input.read();
        Output output = Output.to(parquet).open(input.schema(), rows)) {
      while (rows.loadNextBatch()) {
        output.write(rows.getVectorSchemaRoot(), rows);
      }
      output.commit();
    }
    ParquetStreamExample.run(parquet, folder.resolve("spikes.jsonl"));
    assertEquals(
        """
        {"id":1,"spikes":[140,101],"peak":140}
        {"id":5,"spikes":[250],"peak":250}
        """,
        Files.readString(folder.resolve("spikes.jsonl")));
  }

  @Test
  void flightFindsTheNearestNeighbours() throws Exception {
    FlightExample.run(out, new float[] {1, 0, 0}, new float[] {0, 3, 4});
    assertEquals(
        List.of("id\tdistance", "0\t0.0", "3\t2.0", "id\tdistance", "2\t0.0", "1\t1.0"),
        printed.toString(UTF_8).lines().toList());
  }

  @Test
  void flightRefusesAShortQuery() {
    FlightRuntimeException refusal =
        assertThrows(FlightRuntimeException.class, () -> FlightExample.run(out, new float[] {1}));
    assertTrue(
        refusal.getMessage().startsWith("[VECTOR_DIMENSION_MISMATCH]"), refusal.getMessage());
  }
}
