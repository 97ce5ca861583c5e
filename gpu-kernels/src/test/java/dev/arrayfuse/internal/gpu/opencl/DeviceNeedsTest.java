package dev.arrayfuse.internal.gpu.opencl;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.lwjgl.opencl.CL10.CL_DEVICE_EXTENSIONS;
import static org.lwjgl.opencl.CL10.CL_DEVICE_LOCAL_MEM_SIZE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_PROFILE;
import static org.lwjgl.opencl.CL10.CL_DEVICE_SINGLE_FP_CONFIG;
import static org.lwjgl.opencl.CL10.CL_DEVICE_VERSION;
import static org.lwjgl.opencl.CL10.CL_FP_ROUND_TO_ZERO;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DeviceNeedsTest {
  /// A device with plenty of all that is not named.
  private record Described(Map<Integer, Object> answers) implements DeviceNeeds.Description {
    @Override
    public long number(int property) {
      return ((Number) answers.getOrDefault(property, Integer.MAX_VALUE)).longValue();
    }

    @Override
    public String text(int property) {
      return (String) answers.getOrDefault(property, "");
    }
  }

  @Test
  void anEmbeddedProfileIsTakenOnlyWithAllThatKernelsUse() {
    assertEquals(
        List.of(),
        DeviceNeeds.lacked(
            new Described(
                Map.of(
                    CL_DEVICE_PROFILE,
                    "EMBEDDED_PROFILE",
                    CL_DEVICE_EXTENSIONS,
                    "cles_khr_int64"))));
    assertEquals(
        List.of(
            "64-bit integers", "infinities, NaN and rounding to nearest", "32 KiB of local memory"),
        DeviceNeeds.lacked(
            new Described(
                Map.of(
                    CL_DEVICE_PROFILE,
                    "EMBEDDED_PROFILE",
                    CL_DEVICE_SINGLE_FP_CONFIG,
                    CL_FP_ROUND_TO_ZERO,
                    CL_DEVICE_LOCAL_MEM_SIZE,
                    1024))));
  }

  @Test
  void anOldDriverIsRefused() {
    assertEquals(
        List.of("OpenCL 1.2"),
        DeviceNeeds.lacked(
            new Described(
                Map.of(CL_DEVICE_PROFILE, "FULL_PROFILE", CL_DEVICE_VERSION, "OpenCL 1.1 Mesa"))));
  }
}
