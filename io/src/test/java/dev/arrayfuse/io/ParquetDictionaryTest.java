package dev.arrayfuse.io;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// The writer's dictionaries, as they grow and change their method.
class ParquetDictionaryTest extends FileTest {
  private static final int ROWS = 40_000;
  private static final int DIFFERENT = 1500;

  @ParameterizedTest
  @CsvSource({
    "0, 1",
    "700, -1",
    "-9000, 150",
    "5, 400",
    "9223372036854775000, 1",
    "0, 6148914691236517205"
  })
  void numbersOfAnyRangeComeBack(long first, long step) throws IOException {
    assertComeBack(choice -> String.valueOf(first + choice * step));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 27, 28, 70})
  void stringsThatDifferInOnePlaceComeBack(int around) throws IOException {
    assertComeBack(choice -> "\"" + "a".repeat(around) + choice + "z".repeat(around / 2) + "\"");
  }

  /// The choices widen from row to row.
  private void assertComeBack(LongFunction<String> value) throws IOException {
    SplittableRandom random = new SplittableRandom(1);
    String rows =
        IntStream.range(0, ROWS)
            .mapToObj(
                row ->
                    "{\"v\":"
                        + value.apply(random.nextInt(1 + Math.min(row / 4, DIFFERENT)))
                        + "}\n")
            .collect(Collectors.joining());
    Path file = folder.resolve("v.parquet");
    copy(open(write("v.jsonl", rows)), Output.to(file).compression(Compression.NONE));
    assertEquals(rows, rows(open(file)));
    long plainEntries = DIFFERENT * (8L + value.apply(DIFFERENT).length());
    assertTrue(Files.size(file) < 2L * ROWS + plainEntries, Files.size(file) + " bytes");
  }
}
