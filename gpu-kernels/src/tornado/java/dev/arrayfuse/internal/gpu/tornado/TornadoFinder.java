package dev.arrayfuse.internal.gpu.tornado;

import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.launch.LauncherFinder;
import dev.arrayfuse.internal.gpu.launch.Traits;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import uk.ac.manchester.tornado.api.TornadoRuntime;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.enums.TornadoVMBackendType;
import uk.ac.manchester.tornado.api.runtime.TornadoRuntimeProvider;

/// Finds the devices of TornadoVM's OpenCL and CUDA back ends. Its others take no C source.
public final class TornadoFinder implements LauncherFinder {
  private static final Pattern SIZE = Pattern.compile("(\\d+)([KMGT]?)B?");

  /// The most that a `LongArray` holds, with room to spare.
  private static final long LARGEST_ARRAY = 15L << 30;

  /// @param rank lower is better
  private record Candidate(Launcher launcher, int rank) {}

  @Override
  public List<Launcher> find(List<Launcher> openCl) {
    if (openCl.isEmpty() && ModuleLayer.boot().findModule("tornado.drivers.cuda").isEmpty()) {
      return List.of();
    }
    List<Traits> reported = openCl.stream().map(Launcher::traits).toList();
    return TornadoThread.call(() -> launchers(reported));
  }

  private static List<Launcher> launchers(List<Traits> openCl) {
    TornadoRuntime runtime = start();
    List<String> names = openCl.stream().map(Traits::name).toList();
    List<Candidate> candidates = new ArrayList<>();
    for (int backend = 0; backend < runtime.getNumBackends(); backend++) {
      TornadoVMBackendType type = runtime.getBackendType(backend);
      for (TornadoDevice device : runtime.getBackend(backend).getAllDevices()) {
        String name = device.getPhysicalDevice().getDeviceName().trim();
        int rank = names.indexOf(name);
        if (type == TornadoVMBackendType.CUDA) {
          Traits cuda = new Traits(name, "CUDA", true, true, true, true, 1024, 0, 0, 0);
          candidates.add(new Candidate(launcher(device, cuda), -1));
        } else if (type == TornadoVMBackendType.OPENCL && rank >= 0) {
          // TornadoVM does not tell how exact a device's FLOAT is, but its driver has.
          candidates.add(new Candidate(launcher(device, openCl.get(rank)), rank));
        }
      }
    }
    return candidates.stream()
        .sorted(Comparator.comparingInt(Candidate::rank))
        .map(Candidate::launcher)
        .toList();
  }

  /// A back end loads its driver's library by name, and that may be absent. With `-ea`, it fails an
  /// assertion of Graal's.
  private static TornadoRuntime start() {
    try {
      return TornadoRuntimeProvider.getTornadoRuntime();
    } catch (LinkageError | AssertionError e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new DeviceException("TornadoVM could not start (" + cause.getMessage() + ")", e);
    }
  }

  private static Launcher launcher(TornadoDevice device, Traits arithmetic) {
    return new TornadoLauncher(
        device,
        new Traits(
            arithmetic.name(),
            "TornadoVM",
            arithmetic.isGpu(),
            arithmetic.doubles(),
            arithmetic.exactDivision(),
            arithmetic.denormals(),
            arithmetic.largestGroup(),
            Math.min(device.getMaxGlobalMemory(), allowedBytes()),
            Math.min(device.getMaxAllocMemory() - 2 * TornadoSession.ORIGIN, LARGEST_ARRAY),
            1));
  }

  /// What TornadoVM lets a process allocate on a device.
  private static long allowedBytes() {
    Matcher size =
        SIZE.matcher(System.getProperty("tornado.device.memory", "").toUpperCase(Locale.ROOT));
    if (!size.matches()) {
      return 4L << 30;
    }
    int unit = size.group(2).isEmpty() ? 0 : "KMGT".indexOf(size.group(2)) + 1;
    return Long.parseLong(size.group(1)) << (10 * unit);
  }
}
