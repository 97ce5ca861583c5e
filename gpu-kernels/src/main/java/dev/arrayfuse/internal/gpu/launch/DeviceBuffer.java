package dev.arrayfuse.internal.gpu.launch;

/// Memory on a device.
///
/// @param handle the driver's name for it
public record DeviceBuffer(long handle, long bytes) {}
