package dev.arrayfuse.it.soak;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.columnar.memory.BlockPool;
import dev.arrayfuse.internal.gpu.Wrapped;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryUsage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;

/// What the process holds at one moment, after a full collection.
///
/// @param values one for each of [#MEASURES]
record Usage(List<Long> values) {
  /// @param slack how far it swings with what the threads happen to be doing
  record Measure(String name, long slack, ToLongFunction<Wrapped> read) {}

  static final List<Measure> MEASURES =
      List.of(
          new Measure("resident MiB", 32, _ -> residentKib() >> 10),
          new Measure(
              "beside the heap", 32, _ -> (residentKib() >> 10) - (heap().getCommitted() >> 20)),
          new Measure("idle pool MiB", 32, _ -> BlockPool.SHARED.idleBytes() >> 20),
          new Measure("heap MiB", 16, _ -> heap().getUsed() >> 20),
          new Measure(
              "classes", 0, _ -> ManagementFactory.getClassLoadingMXBean().getLoadedClassCount()),
          new Measure("threads", 8, _ -> ManagementFactory.getThreadMXBean().getThreadCount()),
          new Measure("programs", 8, Wrapped::programs),
          new Measure("device buffers", 8, Wrapped::buffers),
          new Measure("device MiB", 16, device -> device.bufferBytes() >> 20));

  static Usage now(Wrapped device) {
    System.gc();
    return new Usage(MEASURES.stream().map(each -> each.read().applyAsLong(device)).toList());
  }

  /// The last quarter's peak may exceed the second's by a tenth. The first is the warm-up.
  static void assertLevelsOff(Measure measure, List<Usage> samples) {
    int quarter = samples.size() / 4;
    long early = peak(measure, samples.subList(quarter, 2 * quarter));
    long late = peak(measure, samples.subList(3 * quarter, samples.size()));
    assertTrue(
        late <= early + early / 10 + measure.slack(),
        "%s grew from %s to %s".formatted(measure.name(), early, late));
  }

  private static long peak(Measure measure, List<Usage> samples) {
    int index = MEASURES.indexOf(measure);
    return samples.stream().mapToLong(usage -> usage.values.get(index)).max().orElseThrow();
  }

  private static MemoryUsage heap() {
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
  }

  private static long residentKib() {
    try {
      return Files.readAllLines(Path.of("/proc/self/status")).stream()
          .filter(line -> line.startsWith("VmRSS:"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
          .findFirst()
          .orElseThrow();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String heading() {
    return columns(MEASURES.stream().map(Measure::name).toList());
  }

  @Override
  public String toString() {
    return columns(values);
  }

  private static String columns(List<?> cells) {
    return cells.stream().map(cell -> "%16s".formatted(cell)).collect(joining());
  }
}
