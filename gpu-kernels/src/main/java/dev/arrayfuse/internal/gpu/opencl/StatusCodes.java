package dev.arrayfuse.internal.gpu.opencl;

import dev.arrayfuse.internal.hof.backend.DeviceException;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL11;

/// Words a driver's errors. Drivers differ in what they accept, so even an invalid call counts as a
/// failure of the device.
final class StatusCodes {
  private StatusCodes() {}

  /// @param action completes "the OpenCL device could not"
  static void check(int status, String action) {
    if (status != CL10.CL_SUCCESS) {
      throw new DeviceException(
          "the OpenCL device could not " + action + ": " + meaning(status) + " (" + status + ")");
    }
  }

  private static String meaning(int status) {
    return switch (status) {
      case CL10.CL_MEM_OBJECT_ALLOCATION_FAILURE -> "it is out of memory";
      case CL10.CL_OUT_OF_RESOURCES -> "it is out of resources";
      case CL10.CL_OUT_OF_HOST_MEMORY -> "its driver is out of memory";
      case CL10.CL_INVALID_WORK_GROUP_SIZE -> "its driver rejects the size of the work-groups";
      // Drivers report a device that has gone, or been reset, as an invalid queue or context.
      case CL10.CL_INVALID_COMMAND_QUEUE,
          CL10.CL_INVALID_CONTEXT,
          CL10.CL_DEVICE_NOT_AVAILABLE,
          CL11.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST ->
          "it was lost";
      default -> "its driver rejects the call";
    };
  }
}
