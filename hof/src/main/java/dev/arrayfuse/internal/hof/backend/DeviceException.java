package dev.arrayfuse.internal.hof.backend;

/// A device ran out of memory or was lost, or its driver rejected a kernel. The CPU may take over.
public final class DeviceException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public DeviceException(String message) {
    super(message);
  }

  public DeviceException(String message, Throwable cause) {
    super(message, cause);
  }
}
