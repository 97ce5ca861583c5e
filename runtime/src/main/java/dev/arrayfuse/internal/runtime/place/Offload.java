package dev.arrayfuse.internal.runtime.place;

import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import dev.arrayfuse.internal.hof.backend.DeviceProvider.Discovery;
import dev.arrayfuse.internal.runtime.exec.CostEstimate;
import dev.arrayfuse.internal.runtime.exec.CostEstimate.Amount;
import dev.arrayfuse.internal.runtime.exec.CpuCosts;
import dev.arrayfuse.internal.runtime.exec.FusedFragment;
import dev.arrayfuse.internal.runtime.exec.InputBatch;
import dev.arrayfuse.internal.runtime.exec.PhysicalPlan;
import dev.arrayfuse.internal.runtime.exec.RowRange;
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
/// only once the CPU has taken, or lost, as long. A short range then never pays, and a long one at
/// most twice what it would have.
final class Offload {
  /// No device beats a CPU that is done sooner than a few launches and transfers are.
  private static final double LEAST_CPU_SECONDS = 50e-6;

  /// A stream is merged for a device only once it has shown that much work.
  private static final double LEAST_STREAM_SECONDS = 2e-3;

  /// After this many failures in a row, the device is left alone.
  private static final int MOST_FAILURES = 3;

  private static final double WORTH_SHARING = 0.85;

  /// Each plan has kernels of its own, so there must not be ever more of them.
  private static final int MOST_PLANS = 16;

  /// What there is to choose from.
  ///
  /// @param device null if there is no GPU
  /// @param absence why there is none
  /// @param groups a fragment on the device for each set of outputs that share loops
  record Choices(@Nullable Device device, String absence, List<FusedFragment> groups) {}

  /// The seconds that each processor would take alone.
  private record Times(double cpu, double device, int workers) {
    /// Whether sharing gains enough to be worth joining the results.
    boolean areAlike() {
      return workers > 1 && together() < WORTH_SHARING * Math.min(cpu, device);
    }

    /// A quarter of the workers feed the device.
    private double together() {
      return 1 / (1 / device + (workers - Math.ceilDiv(workers, 4)) / (cpu * workers));
    }

    /// The seconds that the device would save, or less than 0.
    double gain() {
      return cpu - (areAlike() ? together() : device);
    }
  }

  private final PhysicalPlanner planner;
  private final CostEstimate cost;
  private final int workers;
  private final @Nullable Device given;
  private final Map<BitSet, PhysicalPlan> plans = new HashMap<>();
  private @Nullable Choices choices;
  private volatile boolean hopeless;

  /// What the device would have saved so far, until that is enough to build its kernels.
  private double forgoneSeconds;

  private int failuresInARow;
  private @Nullable String firstFailure;

  Offload(PhysicalPlanner planner, CostEstimate cost, int workers, @Nullable Device given) {
    this.planner = planner;
    this.cost = cost;
    this.workers = workers;
    this.given = given;
  }

  PhysicalPlanner planner() {
    return planner;
  }

  synchronized Choices choices() {
    if (choices == null) {
      Discovery found = given == null ? Devices.discover() : new Discovery(List.of(given), "");
      Device gpu = found.devices().stream().filter(Device::isGpu).findFirst().orElse(null);
      if (gpu != null) {
        choices =
            new Choices(
                gpu, "", planner.groups(gpu).stream().map(g -> planner.fragment(gpu, g)).toList());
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
  @Nullable PhysicalPlan choose(RowRange range) {
    if (hopeless) {
      return null;
    }
    Amount all = cost.amount(range);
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
      FusedFragment group = known.groups().get(i);
      Times times = times(group, range.input(), range.from(), range.to(), 1, speeds);
      chosen.set(i, times.gain() > 0);
      saved += Math.max(0, times.gain());
      // The bit after the groups' says that the CPU helps.
      chosen.set(known.groups().size(), chosen.get(known.groups().size()) || times.areAlike());
    }
    return chosen.isEmpty() || !repaysBuilding(saved, speeds)
        ? null
        : plan(device, known.groups(), chosen);
  }

  private synchronized @Nullable PhysicalPlan plan(
      Device device, List<FusedFragment> groups, BitSet chosen) {
    if (plans.size() < MOST_PLANS && !plans.containsKey(chosen)) {
      List<Integer> outputs = new ArrayList<>();
      chosen.get(0, groups.size()).stream()
          .forEach(group -> outputs.addAll(groups.get(group).outputs()));
      PhysicalPlan plan = planner.split(device, outputs.stream().sorted().toList());
      plans.put(chosen, chosen.get(groups.size()) ? planner.shared(plan) : plan);
    }
    return plans.get(chosen);
  }

  /// The size of the morsels at which some group of rows like the input's wins, or else 0.
  double morselBytes(InputBatch input, double streamSeconds) {
    if (hopeless || streamSeconds < LEAST_STREAM_SECONDS) {
      return 0;
    }
    Amount all = cost.amount(input, 0, input.rows());
    if (input.rows() == 0 || !mayLook(all)) {
      return 0;
    }
    Choices known = choices();
    Device device = known.device();
    Device.Speeds speeds = speeds();
    if (device == null || speeds == null) {
      return 0;
    }
    double bytes = DeviceCosts.deviceMorselBytes(cost, device);
    double batches = bytes / all.bytes();
    double saved = 0;
    for (FusedFragment group : known.groups()) {
      saved += Math.max(0, times(group, input, 0, input.rows(), batches, speeds).gain()) / batches;
    }
    return saved > 0 && repaysBuilding(saved, speeds) ? bytes : 0;
  }

  /// The fewest rows, with lists of that length, for which the group runs on the device.
  OptionalLong breakEvenRows(CostEstimate group, int listLength, Device.Speeds speeds) {
    LongPredicate chosen =
        rows ->
            !isTooSmall(cost.amount((double) rows, listLength))
                && times(
                            group,
                            group.amount((double) rows, listLength),
                            group.amount((double) rows, listLength),
                            speeds)
                        .gain()
                    > 0;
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
    return CpuCosts.cpuSeconds(amount, workers) < LEAST_CPU_SECONDS;
  }

  private boolean mayLook(Amount amount) {
    return given != null || Devices.areWorthLoading(CpuCosts.cpuSeconds(amount, workers));
  }

  private synchronized boolean repaysBuilding(double savedSeconds, Device.Speeds speeds) {
    double buildSeconds = DeviceCosts.buildSeconds(cost, speeds);
    forgoneSeconds = Math.min(forgoneSeconds + savedSeconds, buildSeconds);
    return forgoneSeconds >= buildSeconds;
  }

  /// For that many times those rows.
  private Times times(
      FusedFragment group,
      InputBatch input,
      int from,
      int to,
      double batches,
      Device.Speeds speeds) {
    return times(
        group.cost(),
        group.cost().amount(input, from, to).times(batches),
        group.traffic(input, from, to).times(batches),
        speeds);
  }

  private Times times(CostEstimate group, Amount work, Amount traffic, Device.Speeds speeds) {
    return new Times(
        CpuCosts.cpuSeconds(work, workers),
        DeviceCosts.deviceSeconds(group, traffic, speeds, workers),
        workers);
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
    planner.meter().fellBack("the device failed: " + firstFailure);
    if (++failuresInARow >= MOST_FAILURES) {
      hopeless = true;
    }
  }
}
