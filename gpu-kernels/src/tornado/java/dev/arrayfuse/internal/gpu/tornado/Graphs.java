package dev.arrayfuse.internal.gpu.tornado;

import dev.arrayfuse.internal.gpu.kernel.KernelGenerator;
import dev.arrayfuse.internal.gpu.kernel.KernelTarget;
import dev.arrayfuse.internal.gpu.kernel.KernelText;
import dev.arrayfuse.internal.gpu.kernel.Support;
import dev.arrayfuse.internal.gpu.opencl.Signals;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.AccessorParameters;
import uk.ac.manchester.tornado.api.DataRange;
import uk.ac.manchester.tornado.api.GridScheduler;
import uk.ac.manchester.tornado.api.ImmutableTaskGraph;
import uk.ac.manchester.tornado.api.TaskGraph;
import uk.ac.manchester.tornado.api.TornadoExecutionPlan;
import uk.ac.manchester.tornado.api.TornadoExecutionResult;
import uk.ac.manchester.tornado.api.WorkerGrid;
import uk.ac.manchester.tornado.api.WorkerGrid1D;
import uk.ac.manchester.tornado.api.common.Access;
import uk.ac.manchester.tornado.api.enums.DataTransferMode;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;
import uk.ac.manchester.tornado.api.exceptions.TornadoExecutionPlanException;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;

/// An execution plan with a task graph for each kernel, all on one heap. Several prebuilt tasks in
/// one graph would silently all run the first kernel.
final class Graphs implements AutoCloseable {
  /// The loader owns the heap, so it must be the first to run.
  enum Graph {
    LOADER,
    STAGE,
    SUPPORT;

    /// Its place in the plan.
    @SuppressWarnings("EnumOrdinal")
    int index() {
      return ordinal();
    }
  }

  record Texts(String loader, String stage, String support) {}

  private static final String TASK = "kernel";

  private final LongArray heap;
  private final int groupSize;
  private final Path folder;
  private final GridScheduler scheduler = new GridScheduler();
  private final Map<Graph, WorkerGrid> grids = new EnumMap<>(Graph.class);
  private final Set<Graph> proven = EnumSet.noneOf(Graph.class);
  private final TornadoExecutionPlan plan;
  private @Nullable TornadoExecutionResult last;
  private long executions;

  /// @param staging the loader's request, which goes up whole each time that it runs
  /// @param arguments the other kernels' request
  Graphs(
      TornadoLauncher launcher,
      Texts sources,
      KernelTarget target,
      LongArray heap,
      LongArray staging,
      LongArray arguments) {
    this.heap = heap;
    this.groupSize = target.groupSize();
    try {
      folder = Files.createTempDirectory("arrayfuse-kernels");
      folder.toFile().deleteOnExit();
      plan =
          new TornadoExecutionPlan(
              graph(Graph.LOADER, KernelText.LOADER_ENTRY_POINT, sources.loader(), staging),
              graph(Graph.STAGE, KernelGenerator.ENTRY_POINT, sources.stage(), arguments),
              graph(Graph.SUPPORT, Support.ENTRY_POINT, sources.support(), arguments));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot write the kernels to a temporary folder", e);
    }
    // The default flags include -cl-fast-relaxed-math.
    plan.withDevice(launcher.device())
        .withCompilerFlags(TornadoVMBackendType.OPENCL, launcher.traits().compilerFlags())
        .withGridScheduler(scheduler);
  }

  void execute(Graph graph, int groups) {
    WorkerGrid grid = Objects.requireNonNull(grids.get(graph));
    grid.setGlobalWork((long) groups * groupSize, 1, 1);
    grid.setLocalWork(groupSize, 1, 1);
    try {
      Supplier<TornadoExecutionResult> run = plan.withGraph(graph.index())::execute;
      last = proven.contains(graph) ? run.get() : Signals.guarding(run);
    } catch (RuntimeException e) {
      // TornadoVM hides the cause: it tries to run the task as Java, which a prebuilt one is not.
      // A kernel that has run before is built, so then the fault is the device's.
      throw proven.contains(graph) ? new DeviceException("TornadoVM's device failed", e) : e;
    }
    proven.add(graph);
    executions++;
  }

  long executions() {
    return executions;
  }

  /// Copies some of the heap's elements to the same place in its array.
  void fetch(long first, long count) {
    if (count > 0) { // A size of 0 would copy everything.
      Objects.requireNonNull(last)
          .transferToHost(new DataRange(heap).withOffset(first).withSize(count));
    }
  }

  @Override
  public void close() throws TornadoExecutionPlanException, IOException {
    try {
      plan.withAllGraphs().close();
    } finally {
      for (Graph graph : Graph.values()) {
        Files.deleteIfExists(file(graph));
      }
      Files.deleteIfExists(folder);
    }
  }

  private ImmutableTaskGraph graph(Graph which, String entryPoint, String source, LongArray request)
      throws IOException {
    Files.writeString(file(which), source).toFile().deleteOnExit();
    AccessorParameters parameters = new AccessorParameters(2);
    parameters.set(0, heap, Access.READ_WRITE);
    parameters.set(1, request, Access.READ_ONLY);
    TaskGraph graph = new TaskGraph(which.name());
    if (which != Graph.LOADER) {
      graph.consumeFromDevice(Graph.LOADER.name(), heap);
    }
    graph
        .transferToDevice(DataTransferMode.EVERY_EXECUTION, request)
        .prebuiltTask(TASK, entryPoint, file(which).toString(), parameters);
    if (which == Graph.LOADER) {
      // Each graph that persists a buffer also frees it, so only one may.
      graph.persistOnDevice(heap);
    }
    WorkerGrid grid = new WorkerGrid1D(groupSize);
    grids.put(which, grid);
    scheduler.addWorkerGrid(which.name() + "." + TASK, grid);
    return graph.snapshot();
  }

  private Path file(Graph graph) {
    return folder.resolve(graph.name() + ".cl");
  }
}
