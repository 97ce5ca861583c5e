package dev.arrayfuse.it.planning;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.perf.workload.Rows;
import dev.arrayfuse.internal.perf.workload.Workload;
import dev.arrayfuse.it.Jvm;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class WithoutVectorApiTest {

  @Test
  void theLibraryWorksAndSaysOnceThatItIsSlower() throws IOException, InterruptedException {
    String output = Jvm.run(Jvm.of(WithoutVectorApiTest.class));
    assertEquals(
        1,
        output.lines().filter(line -> line.contains("--add-modules jdk.incubator.vector")).count(),
        output);
    assertTrue(output.contains("CPU (scalar)"), output);
  }

  public static void main(String[] arguments) {
    for (Workload workload : Workload.values()) {
      Agreement.assertOn(
          Agreement.table(40),
          workload.select().stream().map(text -> text.replaceAll("\\bid\\b", "bigint(k)")).toList(),
          Options.defaults());
      try (Projector projector =
          Projector.compile(Rows.SCHEMA, workload.select(), Options.defaults())) {
        System.out.println(projector.explain());
      }
    }
  }
}
