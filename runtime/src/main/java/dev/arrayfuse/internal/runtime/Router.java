package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.Backend;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import dev.arrayfuse.internal.hof.lower.value.ConstantInput;
import dev.arrayfuse.internal.runtime.Stage.Computed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs each job by the route that the options, or for `AUTO` the cost model, choose.
final class Router implements AutoCloseable {
  private final Placement placement;
  private final Backend backend;
  private final @Nullable Device device;
  private final Route usual;
  private final Work work;
  private final @Nullable Offload offload;

  /// @param given the device to use, or null for the best there is
  Router(Placement placement, Options options, @Nullable Device given) {
    this.placement = placement;
    this.backend = options.backend();
    Device chosen = given;
    this.usual =
        switch (backend) {
          case REFERENCE -> placement.onReference();
          case CPU, AUTO -> placement.onCpu();
          case GPU -> {
            chosen = given == null ? Devices.best() : given;
            yield placement.onDevice(chosen);
          }
        };
    this.device = chosen;
    this.work = usual.work();
    this.offload =
        backend == Backend.AUTO && placement.hasWork()
            ? new Offload(placement, work, options.workers(), given)
            : null;
    for (Stage stage : usual.stages()) {
      if (stage instanceof KernelStage kernels && stage.backend() == Backend.CPU) {
        kernels.executable();
      }
    }
  }

  /// The only route or, for `AUTO`, the one without a device.
  Route usual() {
    return usual;
  }

  /// Null unless the back end is `AUTO` and there is something to place.
  @Nullable Offload offload() {
    return offload;
  }

  /// The work of all the stages together.
  Work work() {
    return work;
  }

  List<ConstantInput> constants() {
    return backend == Backend.REFERENCE ? List.of() : placement.constants();
  }

  Meter meter() {
    return placement.meter();
  }

  List<Computed> run(Job job) {
    Route offloaded = offload == null ? null : offload.choose(job);
    if (offload != null && offloaded != null) {
      try {
        List<Computed> computed = run(offloaded, job);
        offload.succeeded();
        return computed;
      } catch (DeviceException e) {
        offload.failed(e);
      }
    }
    return run(usual, job);
  }

  private List<Computed> run(Route route, Job job) {
    List<Computed> computed = new ArrayList<>(route.stages().size());
    long start = System.nanoTime();
    for (Stage stage : route.stages()) {
      computed.add(stage.run(job));
    }
    meter().ran(route, System.nanoTime() - start);
    return computed;
  }

  /// The size of a stream's morsels if rows like the input's should go to a device, or else 0.
  ///
  /// @param cpuSeconds what the stream so far is estimated to take one core
  double deviceMorselBytes(Input input, double cpuSeconds) {
    if (offload != null) {
      return offload.morselBytes(input, cpuSeconds);
    }
    return device != null && usual.stages().stream().anyMatch(s -> s.backend() == Backend.GPU)
        ? CostModel.deviceMorselBytes(work, device)
        : 0;
  }

  String kernelSource(@Nullable Device given) {
    Device target = given != null ? given : device != null ? device : Devices.bestOrModel();
    return placement.groups(target).isEmpty()
        ? ""
        : target.source(placement.stage(target, placement.eligible(target)).program());
  }

  @Override
  public void close() {
    placement.close();
  }
}
