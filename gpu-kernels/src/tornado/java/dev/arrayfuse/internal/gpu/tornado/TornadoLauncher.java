package dev.arrayfuse.internal.gpu.tornado;

import dev.arrayfuse.internal.gpu.kernel.KernelTarget;
import dev.arrayfuse.internal.gpu.kernel.KernelText;
import dev.arrayfuse.internal.gpu.kernel.Support;
import dev.arrayfuse.internal.gpu.launch.Kernels;
import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.launch.Session;
import dev.arrayfuse.internal.gpu.launch.Traits;
import uk.ac.manchester.tornado.api.common.TornadoDevice;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/// One of TornadoVM's devices. TornadoVM builds a kernel when a plan first runs it.
record TornadoLauncher(TornadoDevice device, Traits traits) implements Launcher {
  @Override
  public Kernels build(String source, KernelTarget target) {
    String header = KernelText.tornadoHeader(TornadoNativeArray.ARRAY_HEADER);
    Graphs.Texts sources =
        new Graphs.Texts(
            header + KernelText.loader(target), header + source, header + Support.source(target));
    return new Kernels() {
      @Override
      public Session open() {
        return new TornadoSession(TornadoLauncher.this, sources, target);
      }

      @Override
      public void close() {}
    };
  }
}
