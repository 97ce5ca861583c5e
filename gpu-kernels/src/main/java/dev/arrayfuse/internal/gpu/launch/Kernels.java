package dev.arrayfuse.internal.gpu.launch;

/// A plan's kernel and the support kernel, built for one device.
public interface Kernels extends AutoCloseable {
  Session open();

  @Override
  void close();
}
