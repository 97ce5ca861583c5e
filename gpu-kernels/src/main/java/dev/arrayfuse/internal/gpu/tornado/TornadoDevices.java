package dev.arrayfuse.internal.gpu.tornado;

import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.launch.Traits;
import dev.arrayfuse.internal.gpu.tornado.TornadoApi.Backend;
import dev.arrayfuse.internal.gpu.tornado.TornadoApi.CoreRuntime;
import dev.arrayfuse.internal.gpu.tornado.TornadoApi.XpuDevice;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Finds the devices of TornadoVM's OpenCL and CUDA back ends. Its others take no C source.
public final class TornadoDevices {
  private static final String RUNTIME = "tornado.runtime";
  private static final Pattern SIZE = Pattern.compile("(\\d+)([KMGT]?)B?");

  /// @param rank lower is better
  private record Candidate(Launcher launcher, int rank) {}

  private TornadoDevices() {}

  /// Whether the JVM was started with TornadoVM.
  public static boolean areOffered() {
    return ModuleLayer.boot().findModule(RUNTIME).isPresent();
  }

  /// None unless the JVM was started with TornadoVM. In both lists the best come first.
  ///
  /// @param openCl the devices that OpenCL itself reports
  /// @throws DeviceException if this TornadoVM cannot be used, saying why
  public static List<Launcher> find(List<Launcher> openCl) {
    ModuleLayer modules = ModuleLayer.boot();
    Module runtime = modules.findModule(RUNTIME).orElse(null);
    if (runtime == null) {
      return List.of();
    }
    checkVersion(runtime.getDescriptor().rawVersion().orElse("of no stated version"));
    boolean hasCuda = modules.findModule("tornado.drivers.cuda").isPresent();
    if (!hasCuda && modules.findModule("tornado.drivers.opencl").isEmpty()) {
      throw new DeviceException("This TornadoVM has neither its OpenCL nor its CUDA back end");
    }
    if (!hasCuda && openCl.isEmpty()) {
      return List.of();
    }
    // With -ea, TornadoVM's start fails an assertion of Graal's.
    modules
        .findModule("jdk.graal.compiler")
        .map(Module::getClassLoader)
        .ifPresent(loader -> loader.setPackageAssertionStatus("jdk.graal.compiler", false));
    return launchers(TornadoApi.start(), openCl.stream().map(Launcher::traits).toList());
  }

  static void checkVersion(String version) {
    if (!version.startsWith(TornadoApi.VERSION + ".")) {
      throw new DeviceException(
          "This JVM has TornadoVM %s, but ArrayFuse needs %s.x, because its interfaces change between releases"
              .formatted(version, TornadoApi.VERSION));
    }
  }

  private static List<Launcher> launchers(CoreRuntime runtime, List<Traits> openCl) {
    List<String> names = openCl.stream().map(Traits::name).toList();
    List<Candidate> candidates = new ArrayList<>();
    for (int index = 0; index < runtime.getNumBackends(); index++) {
      Backend backend = runtime.getBackend(index);
      String type = backend.getBackendType().name();
      boolean isCuda = type.equals("CUDA");
      for (int d = 0; (isCuda || type.equals("OPENCL")) && d < backend.getNumDevices(); d++) {
        XpuDevice device = backend.getDevice(d);
        String name = device.getPhysicalDevice().getDeviceName().trim();
        int rank = names.indexOf(name);
        if (isCuda) {
          Traits cuda = new Traits(name, "CUDA", true, true, true, true, 1024, 0, 0, false);
          candidates.add(new Candidate(launcher(device, cuda, true), -1));
        } else if (rank >= 0) {
          // TornadoVM does not tell how exact a device's FLOAT is, but its driver has.
          candidates.add(new Candidate(launcher(device, openCl.get(rank), false), rank));
        }
      }
    }
    return candidates.stream()
        .sorted(Comparator.comparingInt(Candidate::rank))
        .map(Candidate::launcher)
        .toList();
  }

  private static Launcher launcher(XpuDevice device, Traits arithmetic, boolean isCuda) {
    Traits traits =
        new Traits(
            arithmetic.name(),
            "TornadoVM",
            arithmetic.isGpu(),
            arithmetic.doubles(),
            arithmetic.exactDivision(),
            arithmetic.denormals(),
            arithmetic.largestGroup(),
            Math.min(device.getMaxGlobalMemory(), allowedBytes()),
            device.getMaxAllocMemory(),
            arithmetic.sharesHostMemory());
    return new TornadoLauncher(device.getDeviceContext(), traits, isCuda);
  }

  /// The limit that the user has given TornadoVM, if any.
  private static long allowedBytes() {
    Matcher size =
        SIZE.matcher(System.getProperty("tornado.device.memory", "").toUpperCase(Locale.ROOT));
    if (!size.matches()) {
      return Long.MAX_VALUE;
    }
    int unit = size.group(2).isEmpty() ? 0 : "KMGT".indexOf(size.group(2)) + 1;
    return Long.parseLong(size.group(1)) << (10 * unit);
  }
}
