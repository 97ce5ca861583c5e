package dev.arrayfuse.internal.gpu;

import dev.arrayfuse.internal.columnar.memory.BlockSource;
import dev.arrayfuse.internal.gpu.launch.CommandQueue;
import dev.arrayfuse.internal.gpu.launch.DeviceBuffer;
import dev.arrayfuse.internal.gpu.launch.Kernel;
import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.launch.Traits;

/// Describes a GPU that lacks nothing, so that kernels can be shown on a machine with no device.
final class ModelLauncher implements Launcher, BlockSource {
  @Override
  public Traits traits() {
    return new Traits(
        "a model GPU", "none", true, true, true, true, 1024, 1L << 33, 1L << 31, false);
  }

  @Override
  public Kernel build(String source, String entryPoint) {
    throw refusal();
  }

  @Override
  public DeviceBuffer newBuffer(long bytes) {
    throw refusal();
  }

  @Override
  public void free(DeviceBuffer buffer) {
    throw refusal();
  }

  @Override
  public CommandQueue openQueue() {
    throw refusal();
  }

  @Override
  public BlockSource pinnedMemory() {
    return this;
  }

  @Override
  public long allocate(long bytes) {
    throw refusal();
  }

  @Override
  public void free(long address) {
    throw refusal();
  }

  private static IllegalStateException refusal() {
    return new IllegalStateException("a model of a device runs nothing");
  }
}
