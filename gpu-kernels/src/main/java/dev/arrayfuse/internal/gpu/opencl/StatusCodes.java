package dev.arrayfuse.internal.gpu.opencl;

import dev.arrayfuse.internal.hof.backend.DeviceException;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL11;

/// Tells a device's failures from our own mistakes.
final class StatusCodes {
  /// Codes from here down say that a call's arguments are invalid.
  private static final int FIRST_INVALID = CL10.CL_INVALID_VALUE;

  /// Codes from here down belong to vendors.
  private static final int FIRST_VENDOR = -1000;

  private StatusCodes() {}

  /// @param action completes "the OpenCL device could not"
  static void check(int status, String action) {
    if (status == CL10.CL_SUCCESS) {
      return;
    }
    String message =
        "the OpenCL device could not " + action + ": " + meaning(status) + " (" + status + ")";
    throw isOurs(status) ? new IllegalStateException(message) : new DeviceException(message);
  }

  private static boolean isOurs(int status) {
    return status <= FIRST_INVALID && status > FIRST_VENDOR && !isLost(status);
  }

  /// Drivers report a device that has gone, or been reset, as an invalid queue or context.
  private static boolean isLost(int status) {
    return status == CL10.CL_INVALID_COMMAND_QUEUE
        || status == CL10.CL_INVALID_CONTEXT
        || status == CL10.CL_DEVICE_NOT_AVAILABLE
        || status == CL11.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  }

  private static String meaning(int status) {
    return switch (status) {
      case CL10.CL_MEM_OBJECT_ALLOCATION_FAILURE -> "it is out of memory";
      case CL10.CL_OUT_OF_RESOURCES -> "it is out of resources";
      case CL10.CL_OUT_OF_HOST_MEMORY -> "its driver is out of memory";
      default ->
          isLost(status) ? "it was lost" : isOurs(status) ? "the call was invalid" : "it failed";
    };
  }
}
