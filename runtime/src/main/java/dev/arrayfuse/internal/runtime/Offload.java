package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import dev.arrayfuse.internal.hof.backend.DeviceProvider.Discovery;
import dev.arrayfuse.internal.runtime.Work.Amount;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/// `AUTO`'s choice, for each batch, of the groups of outputs that a GPU would compute sooner.
///
/// A driver and its kernels take far longer to start than a batch takes to run, so each is paid for
/// only once the CPU has taken, or lost, as long. A short job then never pays, and a long one at
/// most twice what it would have.
final class Offload {
  /// No device beats a CPU that is done sooner than a few launches and transfers are.
  private static final double LEAST_CPU_SECONDS = 50e-6;

  /// A stream is merged for a device only once it has shown that much work.
  private static final double LEAST_STREAM_SECONDS = 2e-3;

  /// After this many failures in a row, the device is left alone.
  private static final int MOST_FAILURES = 3;

  /// Each route has kernels of its own, so there must not be ever more of them.
  private static final int MOST_ROUTES = 16;

  /// What there is to choose from.
  ///
  /// @param device null if there is no GPU
  /// @param absence why there is none
  /// @param groups a stage on the device for each set of outputs that share loops
  record Choices(@Nullable Device device, String absence, List<KernelStage> groups) {}

  private final Placement placement;
  private final Work work;
  private final int workers;
  private final @Nullable Device given;
  private final Map<BitSet, Route> routes = new HashMap<>();
  private @Nullable Choices choices;
  private volatile boolean hopeless;

  /// What the device would have saved so far, until that is enough to build its kernels.
  private double forgoneSeconds;

  private int failuresInARow;
  private @Nullable String firstFailure;

  Offload(Placement placement, Work work, int workers, @Nullable Device given) {
    this.placement = placement;
    this.work = work;
    this.workers = workers;
    this.given = given;
  }

  Placement placement() {
    return placement;
  }

  synchronized Choices choices() {
    if (choices == null) {
      Discovery found = given == null ? Devices.discover() : new Discovery(List.of(given), "");
      Device gpu = found.devices().stream().filter(Device::isGpu).findFirst().orElse(null);
      if (gpu != null) {
        choices =
            new Choices(
                gpu, "", placement.groups(gpu).stream().map(g -> placement.stage(gpu, g)).toList());
      } else if (found.devices().isEmpty()) {
        choices = new Choices(null, found.advice(), List.of());
      } else {
        choices = new Choices(null, found.devices().getFirst().name() + " is not one.", List.of());
      }
      hopeless = choices.groups().isEmpty();
    }
    return choices;
  }

  /// Null if the CPU should do it all.
  @Nullable Route choose(Job job) {
    if (hopeless) {
      return null;
    }
    Amount all = work.amount(job.input(), job.from(), job.to());
    if (isTooSmall(all) || !mayLook(all)) {
      return null;
    }
    Choices known = choices();
    Device device = known.device();
    Device.Speeds speeds = speeds();
    if (device == null || speeds == null) {
      return null;
    }
    BitSet chosen = new BitSet();
    double saved = 0;
    for (int i = 0; i < known.groups().size(); i++) {
      Work group = known.groups().get(i).work();
      double gain = gain(group, group.amount(job.input(), job.from(), job.to()), speeds);
      chosen.set(i, gain > 0);
      saved += Math.max(0, gain);
    }
    return chosen.isEmpty() || !repaysBuilding(saved, speeds)
        ? null
        : route(device, known.groups(), chosen);
  }

  private synchronized @Nullable Route route(
      Device device, List<KernelStage> groups, BitSet chosen) {
    if (routes.size() < MOST_ROUTES && !routes.containsKey(chosen)) {
      List<Integer> outputs = new ArrayList<>();
      chosen.stream().forEach(group -> outputs.addAll(groups.get(group).outputs()));
      routes.put(chosen, placement.split(device, outputs.stream().sorted().toList()));
    }
    return routes.get(chosen);
  }

  /// The size of the morsels at which some group of rows like the input's wins, or else 0.
  double morselBytes(Input input, double streamSeconds) {
    if (hopeless || streamSeconds < LEAST_STREAM_SECONDS) {
      return 0;
    }
    Amount all = work.amount(input, 0, input.rows());
    if (input.rows() == 0 || !mayLook(all)) {
      return 0;
    }
    Choices known = choices();
    Device device = known.device();
    Device.Speeds speeds = speeds();
    if (device == null || speeds == null) {
      return 0;
    }
    double bytes = CostModel.deviceMorselBytes(work, device);
    double batches = bytes / all.bytes();
    double saved = 0;
    for (KernelStage group : known.groups()) {
      Amount morsel = group.work().amount(input, 0, input.rows()).times(batches);
      saved += Math.max(0, gain(group.work(), morsel, speeds)) / batches;
    }
    return saved > 0 && repaysBuilding(saved, speeds) ? bytes : 0;
  }

  /// The fewest rows, with lists of that length, for which the group runs on the device.
  OptionalLong breakEvenRows(Work group, int listLength, Device.Speeds speeds) {
    LongPredicate chosen =
        rows ->
            !isTooSmall(work.amount((double) rows, listLength))
                && gain(group, group.amount((double) rows, listLength), speeds) > 0;
    long low = 1;
    long high = Integer.MAX_VALUE / listLength;
    if (!chosen.test(high)) {
      return OptionalLong.empty();
    }
    while (low < high) {
      long middle = (low + high) / 2;
      if (chosen.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return OptionalLong.of(low);
  }

  /// Null if there is no device to use, or it cannot be measured.
  Device.@Nullable Speeds speeds() {
    Device device = choices().device();
    try {
      return device == null || hopeless ? null : device.speeds();
    } catch (DeviceException e) {
      failed(e);
      return null;
    }
  }

  private boolean isTooSmall(Amount amount) {
    return CostModel.cpuSeconds(amount, workers) < LEAST_CPU_SECONDS;
  }

  private boolean mayLook(Amount amount) {
    return given != null || Devices.areWorthLoading(CostModel.cpuSeconds(amount, workers));
  }

  private synchronized boolean repaysBuilding(double savedSeconds, Device.Speeds speeds) {
    double buildSeconds = CostModel.buildSeconds(work, speeds);
    forgoneSeconds = Math.min(forgoneSeconds + savedSeconds, buildSeconds);
    return forgoneSeconds >= buildSeconds;
  }

  /// The seconds that the device would save, or less than 0.
  private double gain(Work group, Amount amount, Device.Speeds speeds) {
    return CostModel.cpuSeconds(amount, workers) - CostModel.deviceSeconds(group, amount, speeds);
  }

  synchronized void succeeded() {
    failuresInARow = 0;
  }

  synchronized void failed(DeviceException failure) {
    if (firstFailure == null) {
      firstFailure = String.valueOf(failure.getMessage());
      System.getLogger("dev.arrayfuse")
          .log(
              System.Logger.Level.WARNING,
              "The GPU failed, so the CPU takes over: " + firstFailure);
    }
    // The messages hold sizes and addresses, so a key for each would grow without bound.
    placement.meter().fellBack("the device failed: " + firstFailure);
    if (++failuresInARow >= MOST_FAILURES) {
      hopeless = true;
    }
  }
}
