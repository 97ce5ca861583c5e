package dev.arrayfuse.internal.gpu.opencl;

import static dev.arrayfuse.internal.gpu.opencl.StatusCodes.check;
import static org.lwjgl.opencl.CL10.CL_DEVICE_EXTENSIONS;
import static org.lwjgl.opencl.CL10.CL_DEVICE_GLOBAL_MEM_SIZE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_MAX_COMPUTE_UNITS;
import static org.lwjgl.opencl.CL10.CL_DEVICE_MAX_MEM_ALLOC_SIZE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_MAX_WORK_GROUP_SIZE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_NAME;
import static org.lwjgl.opencl.CL10.CL_DEVICE_SINGLE_FP_CONFIG;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE_ALL;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE_CPU;
import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE_GPU;
import static org.lwjgl.opencl.CL10.CL_FP_DENORM;
import static org.lwjgl.opencl.CL10.CL_SUCCESS;
import static org.lwjgl.opencl.CL10.clGetDeviceIDs;
import static org.lwjgl.opencl.CL10.clGetDeviceInfo;
import static org.lwjgl.opencl.CL10.clGetPlatformIDs;
import static org.lwjgl.opencl.CL11.CL_DEVICE_HOST_UNIFIED_MEMORY;
import static org.lwjgl.opencl.CL12.CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;

import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.launch.Traits;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.MemoryUtil;

/// Asks the drivers for their devices.
final class OpenClPlatforms {
  private static final int FIRST_JDK_WITH_FFM_BACKEND = 25;

  private static final int MOST = 64;

  private record Candidate(Launcher launcher, long computeUnits) {}

  private record Queried(long device) implements DeviceNeeds.Description {
    @Override
    public long number(int property) {
      ByteBuffer value = BufferUtils.createByteBuffer(Long.BYTES);
      return clGetDeviceInfo(device, property, value, null) == CL_SUCCESS ? value.getLong(0) : 0;
    }

    @Override
    public String text(int property) {
      PointerBuffer size = BufferUtils.createPointerBuffer(1);
      check(clGetDeviceInfo(device, property, (ByteBuffer) null, size), "describe itself");
      ByteBuffer text = BufferUtils.createByteBuffer((int) size.get(0) + 1);
      check(clGetDeviceInfo(device, property, text, null), "describe itself");
      return MemoryUtil.memUTF8(text).trim();
    }
  }

  private OpenClPlatforms() {}

  /// The usable devices: GPUs first, and among them those with memory of their own.
  ///
  /// @param refusals gets a sentence for each of the others
  static List<Launcher> launchers(boolean linux, List<String> refusals) {
    // The default reaches memory through sun.misc.Unsafe, about which the JVM warns.
    if (Runtime.version().feature() >= FIRST_JDK_WITH_FFM_BACKEND) {
      setDefault(Configuration.MEMORY_BACKEND, "ffm");
    }
    if (linux) {
      // The name without a version exists only where the development package is installed.
      setDefault(Configuration.OPENCL_LIBRARY_NAME, "libOpenCL.so.1");
    }
    List<Candidate> candidates = new ArrayList<>();
    PointerBuffer platforms = BufferUtils.createPointerBuffer(MOST);
    PointerBuffer devices = BufferUtils.createPointerBuffer(MOST);
    IntBuffer count = BufferUtils.createIntBuffer(1);
    // A driver without its hardware answers with an error.
    int platformCount = clGetPlatformIDs(platforms, count) == CL_SUCCESS ? count.get(0) : 0;
    for (int p = 0; p < Math.min(platformCount, MOST); p++) {
      long platform = platforms.get(p);
      int status = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, devices, count);
      for (int d = 0; status == CL_SUCCESS && d < Math.min(count.get(0), MOST); d++) {
        Queried device = new Queried(devices.get(d));
        List<String> lacked = DeviceNeeds.lacked(device);
        if (lacked.isEmpty()) {
          candidates.add(candidate(platform, device));
        } else {
          refusals.add(device.text(CL_DEVICE_NAME) + " lacks " + String.join("; ", lacked) + ".");
        }
      }
    }
    return candidates.stream()
        .sorted(
            Comparator.comparing((Candidate each) -> each.launcher().traits().isGpu())
                .thenComparing(each -> !each.launcher().traits().sharesHostMemory())
                .thenComparingLong(Candidate::computeUnits)
                .reversed())
        .map(Candidate::launcher)
        .toList();
  }

  private static <T> void setDefault(Configuration<T> option, T value) {
    if (option.get() == null) {
      option.set(value);
    }
  }

  private static Candidate candidate(long platform, Queried device) {
    String name = device.text(CL_DEVICE_NAME);
    long floats = device.number(CL_DEVICE_SINGLE_FP_CONFIG);
    // Oclgrind claims to be every type of device at once.
    long type = device.number(CL_DEVICE_TYPE) & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_CPU);
    boolean simulator = name.startsWith("Oclgrind");
    Traits traits =
        new Traits(
            name,
            "OpenCL",
            type == CL_DEVICE_TYPE_GPU && !simulator,
            device.text(CL_DEVICE_EXTENSIONS).contains("cl_khr_fp64"),
            (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0,
            (floats & CL_FP_DENORM) != 0,
            device.number(CL_DEVICE_MAX_WORK_GROUP_SIZE),
            device.number(CL_DEVICE_GLOBAL_MEM_SIZE),
            device.number(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
            device.number(CL_DEVICE_HOST_UNIFIED_MEMORY) != 0);
    return new Candidate(
        new OpenClLauncher(platform, device.device(), traits, simulator),
        device.number(CL_DEVICE_MAX_COMPUTE_UNITS));
  }
}
