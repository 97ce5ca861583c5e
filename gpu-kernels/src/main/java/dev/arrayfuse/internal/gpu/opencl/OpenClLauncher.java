package dev.arrayfuse.internal.gpu.opencl;

import static dev.arrayfuse.internal.gpu.opencl.StatusCodes.check;
import static org.lwjgl.opencl.CL10.CL_BUILD_PROGRAM_FAILURE;
import static org.lwjgl.opencl.CL10.CL_CONTEXT_PLATFORM;
import static org.lwjgl.opencl.CL10.CL_PROGRAM_BUILD_LOG;
import static org.lwjgl.opencl.CL10.CL_SUCCESS;
import static org.lwjgl.opencl.CL10.clBuildProgram;
import static org.lwjgl.opencl.CL10.clCreateContext;
import static org.lwjgl.opencl.CL10.clCreateProgramWithSource;
import static org.lwjgl.opencl.CL10.clGetProgramBuildInfo;
import static org.lwjgl.opencl.CL10.clReleaseProgram;

import dev.arrayfuse.internal.columnar.memory.BlockSource;
import dev.arrayfuse.internal.gpu.kernel.KernelTarget;
import dev.arrayfuse.internal.gpu.kernel.Support;
import dev.arrayfuse.internal.gpu.launch.Kernels;
import dev.arrayfuse.internal.gpu.launch.Launcher;
import dev.arrayfuse.internal.gpu.launch.Session;
import dev.arrayfuse.internal.gpu.launch.Traits;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryUtil;

/// One OpenCL device. Its context and its support kernels are made on first use, and live as long
/// as the process.
final class OpenClLauncher implements Launcher {
  /// How a build fails if a signal comes sooner than [Signals#guarding] acts.
  private static final String HIT_BY_SIGNAL = "unable to rename temporary";

  private static final int BUILD_TRIES = 5;

  private final long platform;
  private final long device;
  private final Traits traits;
  private final String flags;
  private final Map<KernelTarget, Long> supportPrograms = new HashMap<>();
  private final PinnedMemory pinned;
  private long context;

  /// @param simulator whether it is Oclgrind, which cannot run all that its optimizer emits
  OpenClLauncher(long platform, long device, Traits traits, boolean simulator) {
    this.platform = platform;
    this.device = device;
    this.traits = traits;
    this.pinned = new PinnedMemory(this::context, device);
    this.flags = traits.compilerFlags() + (simulator ? " -cl-opt-disable" : "");
  }

  @Override
  public Traits traits() {
    return traits;
  }

  @Override
  public Kernels build(String source, KernelTarget target) {
    long support = supportProgram(target);
    return new Built(buildProgram(source), support, target);
  }

  @Override
  public Optional<BlockSource> pinnedMemory() {
    return Optional.of(pinned);
  }

  private final class Built implements Kernels {
    private final long support;
    private final KernelTarget target;
    private long program;

    Built(long program, long support, KernelTarget target) {
      this.program = program;
      this.support = support;
      this.target = target;
    }

    @Override
    public synchronized Session open() {
      if (program == 0) {
        throw new IllegalStateException("the kernels are closed");
      }
      return OpenClSession.open(context(), device, program, support, target.groupSize());
    }

    @Override
    public synchronized void close() {
      if (program != 0) {
        clReleaseProgram(program);
        program = 0;
      }
    }
  }

  private synchronized long context() {
    if (context == 0) {
      PointerBuffer properties = BufferUtils.createPointerBuffer(3);
      properties.put(0, CL_CONTEXT_PLATFORM).put(1, platform);
      IntBuffer status = BufferUtils.createIntBuffer(1);
      long created = clCreateContext(properties, device, null, 0, status);
      check(status.get(0), "be opened");
      context = created;
    }
    return context;
  }

  private synchronized long supportProgram(KernelTarget target) {
    return supportPrograms.computeIfAbsent(target, _ -> buildProgram(Support.source(target)));
  }

  private long buildProgram(String source) {
    return buildProgram(source, BUILD_TRIES);
  }

  private long buildProgram(String source, int triesLeft) {
    IntBuffer created = BufferUtils.createIntBuffer(1);
    long program = clCreateProgramWithSource(context(), source, created);
    check(created.get(0), "take the kernels");
    int status = Signals.guarding(() -> clBuildProgram(program, device, flags, null, 0));
    if (status != CL_SUCCESS) {
      String log = buildLog(program);
      clReleaseProgram(program);
      if (log.contains(HIT_BY_SIGNAL) && triesLeft > 1) {
        return buildProgram(source, triesLeft - 1);
      }
      if (status == CL_BUILD_PROGRAM_FAILURE) {
        throw new IllegalStateException(
            "the kernels do not build on " + traits.name() + ":\n" + log);
      }
      check(status, "build the kernels");
    }
    return program;
  }

  private String buildLog(long program) {
    PointerBuffer size = BufferUtils.createPointerBuffer(1);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, (ByteBuffer) null, size);
    ByteBuffer log = BufferUtils.createByteBuffer((int) size.get(0) + 1);
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, log, null);
    return MemoryUtil.memUTF8(log).trim();
  }
}
