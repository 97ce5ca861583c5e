package dev.arrayfuse.internal.gpu.launch;

/// What a device is and can do.
///
/// @param launcher "OpenCL" or "TornadoVM"
/// @param exactDivision whether `FLOAT` division and square root are correctly rounded
/// @param denormals whether `FLOAT` operations keep subnormal numbers
/// @param largestGroup the most work-items in a work-group
/// @param memoryBytes all that may be allocated on it
/// @param largestBuffer the most bytes in one allocation
/// @param sharesHostMemory whether it has no memory of its own, so that pinning gains nothing
public record Traits(
    String name,
    String launcher,
    boolean isGpu,
    boolean doubles,
    boolean exactDivision,
    boolean denormals,
    long largestGroup,
    long memoryBytes,
    long largestBuffer,
    boolean sharesHostMemory) {
  /// The OpenCL compiler's flags: none that relaxes arithmetic, and no warnings, which some drivers
  /// print.
  public String compilerFlags() {
    return "-w" + (exactDivision ? " -cl-fp32-correctly-rounded-divide-sqrt" : "");
  }
}
