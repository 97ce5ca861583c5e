package dev.arrayfuse.it.parity;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.gpu.Wrapped;
import dev.arrayfuse.internal.gpu.launch.Kernel;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.DeviceProvider.Discovery;
import dev.arrayfuse.internal.parity.Difference;
import dev.arrayfuse.internal.parity.Findings;
import dev.arrayfuse.internal.parity.Findings.Mismatch;
import dev.arrayfuse.internal.parity.Harness;
import dev.arrayfuse.internal.parity.Reports;
import dev.arrayfuse.internal.parity.trial.Setup;
import dev.arrayfuse.it.gpu.Gpu;
import dev.arrayfuse.parity.Parity;
import dev.arrayfuse.parity.ParityReport;
import dev.arrayfuse.parity.RandomCases;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.impl.UnionListWriter;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/// `GPU`, on whatever device there is, against the reference.
class DeviceParityTest {
  private static final long SEED = Long.getLong("arrayfuse.parity.seed", 1);
  private static final Parity GPU = Parity.defaults().withBackends(Backend.GPU);

  @BeforeEach
  void needsADevice() {
    Gpu.device();
  }

  @Test
  void expressionsThatNoRowFails() {
    assertRanOnDevice(
        RandomCases.of(SEED, Integer.getInteger("arrayfuse.parity.gpu.expressions", 40)));
  }

  @Test
  void expressionsThatCanFail() {
    assertRanOnDevice(
        RandomCases.failing(SEED, Integer.getInteger("arrayfuse.parity.gpu.failing", 6)));
  }

  /// The kernels shift in the sign bit where they should shift in zeros.
  @Test
  void aWrongKernelIsCaughtAndShrunk() throws IOException {
    Device wrong =
        new Wrapped() {
          @Override
          public Kernel build(String source, String entryPoint) {
            return super.build(source.replace("= ushr_i32(", "= shr_i32("), entryPoint);
          }
        }.device();
    Setup setup = Setup.of(List.of(), false, new Discovery(List.of(wrong), ""));
    List<String> select =
        List.of("exists(a, x -> x > 5) AS big", "transform(a, x -> (x >>> 3) + 7) AS shifted");
    try (BufferAllocator allocator = new RootAllocator();
        ArrowReader input =
            new ArrowStreamReader(new ByteArrayInputStream(oneNegativeRow(allocator)), allocator)) {
      Findings findings =
          new Harness(setup, _ -> {})
              .check(
                  input,
                  List.of("--input", "a.arrows"),
                  select,
                  Options.defaults().withWorkers(1),
                  Map.of(),
                  allocator);

      assertEquals(1, findings.mismatches().size(), Reports.text(findings));
      Mismatch mismatch = findings.mismatches().getFirst();
      assertEquals(Backend.GPU, mismatch.backend());
      assertEquals(Difference.Kind.VALUE, mismatch.difference().kind());
      assertEquals(List.of("a = [37, -8]"), mismatch.rows());
      assertEquals(
          "arrayfuse parity --input a.arrows --select 'transform(a, x -> (x >>> 3)) AS shifted' --workers 1 --backend gpu",
          mismatch.command());
    }
  }

  private static byte[] oneNegativeRow(BufferAllocator allocator) throws IOException {
    ListVector lists = ListVector.empty("a", allocator);
    UnionListWriter rows = lists.getWriter();
    for (int row = 0; row < 100; row++) {
      rows.startList();
      rows.writeInt(row);
      rows.writeInt(row == 37 ? -8 : 8);
      rows.endList();
    }
    lists.setValueCount(100);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (VectorSchemaRoot batch = VectorSchemaRoot.of(lists);
        ArrowStreamWriter writer = new ArrowStreamWriter(batch, null, bytes)) {
      writer.writeBatch();
    }
    return bytes.toByteArray();
  }

  private static void assertRanOnDevice(RandomCases cases) {
    ParityReport report = GPU.check(cases.withNumbersOnly(true));
    report.assertPassed();
    assertTrue(report.lambdasOnDevice() > 0, report.text());
    System.out.print(report.text());
  }
}
