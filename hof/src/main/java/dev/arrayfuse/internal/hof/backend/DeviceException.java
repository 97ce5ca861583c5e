package dev.arrayfuse.internal.hof.backend;

/// A device ran out of memory or was lost. It never stands for a bug, so the CPU may take over.
public final class DeviceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public DeviceException(String message) {
    super(message);
  }

  /// Only the TornadoVM launcher uses it, which the default build leaves out.
  public DeviceException(String message, Throwable cause) {
    super(message, cause);
  }
}
