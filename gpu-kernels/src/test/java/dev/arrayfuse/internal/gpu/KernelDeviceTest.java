package dev.arrayfuse.internal.gpu;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.gpu.launch.Traits;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.Executable;
import dev.arrayfuse.internal.hof.ir.Builder;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Source.Part;
import dev.arrayfuse.internal.hof.ir.Storage;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KernelDeviceTest {
  private final Programs programs = new Programs();
  private final Builder ir = programs.ir;

  @Test
  void theLauncherIsTornadoVmWheneverTheJvmHasIt() {
    boolean tornado = ModuleLayer.boot().findModule("tornado.runtime").isPresent();
    assertEquals(tornado ? "TornadoVM" : "OpenCL", Devices.best().launcher());
  }

  @Test
  void javaStillRaisesOnADivisionByZero() {
    int zero = Devices.best().name().isEmpty() ? 1 : 0;
    assertThrows(ArithmeticException.class, () -> assertEquals(0, 7 / zero));
  }

  @Test
  void speedsAreMeasured() {
    Device.Speeds speeds = Devices.best().speeds();
    assertTrue(
        DoubleStream.of(
                speeds.upBytesPerSecond(),
                speeds.downBytesPerSecond(),
                speeds.launchSeconds(),
                speeds.operationsPerSecond())
            .allMatch(speed -> speed > 0 && Double.isFinite(speed)),
        speeds.toString());
  }

  @Test
  void aValidityWithNoNullsCrossesTheBusInNeitherDirection() {
    Device device = Devices.best();
    Value a = programs.column(Part.VALIDITY, Storage.BIT);
    Value b = programs.column(Part.VALIDITY, Storage.BIT);
    programs.store(ir.rows(), ir.and(a, b));
    Program program = programs.program();
    int rows = 80_000;
    long[] ones = new long[rows];
    Arrays.fill(ones, 1);
    long[] some = new Random(1).longs(rows, 0, 2).toArray();
    try (Executable executable = device.compile(program);
        LongBatch none = new LongBatch(program, rows, Arrays.asList(null, null));
        LongBatch nulls = new LongBatch(program, rows, Arrays.asList(null, some))) {
      assertTrue(executable.run(none));
      assertTrue(executable.run(nulls));
      assertArrayEquals(ones, none.values(0));
      assertArrayEquals(some, nulls.values(0));
      assertTrue(none.tally().bytesUp().sum() + none.tally().bytesDown().sum() < 500);
      assertEquals(rows / 8, nulls.tally().bytesDown().sum() - none.tally().bytesDown().sum());
    }
  }

  @Test
  void aMissingFeatureExcludesOnlyWhatNeedsIt() {
    Value f = programs.column(Part.VALUES, Storage.F32);
    Value i = programs.column(Part.VALUES, Storage.I32);
    Value wide = ir.convert(i, Lane.F64);
    List<Value> values =
        List.of(
            f,
            ir.div(i, ir.i32(3)),
            ir.lt(f, ir.f32(1)),
            ir.div(f, ir.f32(3)),
            ir.lt(wide, ir.f64(0.5)));
    assertEquals("-----", lacked(values, true, true, true));
    assertEquals("----x", lacked(values, false, true, true));
    assertEquals("---x-", lacked(values, true, false, true));
    assertEquals("--xx-", lacked(values, true, true, false));
  }

  private static String lacked(
      List<Value> values, boolean doubles, boolean exactDivision, boolean denormals) {
    Traits traits = new Traits("", "", true, doubles, exactDivision, denormals, 256, 0, 0, false);
    Stream<String> marks =
        values.stream().map(value -> Feature.lacked(traits, value).isPresent() ? "x" : "-");
    return String.join("", marks.toList());
  }
}
