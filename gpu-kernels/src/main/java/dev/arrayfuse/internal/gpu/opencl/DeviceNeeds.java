package dev.arrayfuse.internal.gpu.opencl;

import static org.lwjgl.opencl.CL10.CL_DEVICE_AVAILABLE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_COMPILER_AVAILABLE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_ENDIAN_LITTLE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_EXTENSIONS;
import static org.lwjgl.opencl.CL10.CL_DEVICE_LOCAL_MEM_SIZE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_MAX_PARAMETER_SIZE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_MAX_WORK_GROUP_SIZE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_PROFILE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_SINGLE_FP_CONFIG;
import static org.lwjgl.opencl.CL10.CL_DEVICE_VERSION;
import static org.lwjgl.opencl.CL10.CL_FP_INF_NAN;
import static org.lwjgl.opencl.CL10.CL_FP_ROUND_TO_NEAREST;

import dev.arrayfuse.internal.gpu.kernel.KernelTarget;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// What the kernels need of every device. OpenCL's embedded profile may lack most of it.
final class DeviceNeeds {
  private static final long EXACT_FLOATS = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN;

  /// A device's answers to `clGetDeviceInfo`.
  interface Description {
    /// A property of any width up to 64 bits; 0 if the driver does not know it.
    long number(int property);

    String text(int property);
  }

  private DeviceNeeds() {}

  /// In words; empty if the device is usable.
  static List<String> lacked(Description device) {
    Map<String, Boolean> needs = new LinkedHashMap<>();
    needs.put("a driver that says it is available", device.number(CL_DEVICE_AVAILABLE) != 0);
    needs.put("a compiler", device.number(CL_DEVICE_COMPILER_AVAILABLE) != 0);
    needs.put("OpenCL 1.2", !device.text(CL_DEVICE_VERSION).matches("OpenCL 1\\.[01]\\b.*"));
    needs.put("Arrow's byte order", device.number(CL_DEVICE_ENDIAN_LITTLE) != 0);
    needs.put(
        "64-bit integers",
        device.text(CL_DEVICE_PROFILE).equals("FULL_PROFILE")
            || device.text(CL_DEVICE_EXTENSIONS).contains("cles_khr_int64"));
    needs.put(
        "infinities, NaN and rounding to nearest",
        (device.number(CL_DEVICE_SINGLE_FP_CONFIG) & EXACT_FLOATS) == EXACT_FLOATS);
    needs.put(
        "work-groups of " + KernelTarget.SMALLEST_GROUP,
        device.number(CL_DEVICE_MAX_WORK_GROUP_SIZE) >= KernelTarget.SMALLEST_GROUP);
    needs.put("32 KiB of local memory", device.number(CL_DEVICE_LOCAL_MEM_SIZE) >= 32 << 10);
    needs.put(
        "64 KiB of constant memory", device.number(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE) >= 64 << 10);
    needs.put("1 KiB of kernel arguments", device.number(CL_DEVICE_MAX_PARAMETER_SIZE) >= 1 << 10);
    needs.values().removeIf(met -> met);
    return List.copyOf(needs.keySet());
  }
}
