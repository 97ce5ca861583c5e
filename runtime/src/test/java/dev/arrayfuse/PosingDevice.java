package dev.arrayfuse;

import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.ir.Program;
import java.util.List;

/// What the tests' devices, which are the CPU's engine in disguise, all say of themselves.
public interface PosingDevice extends Device {
  @Override
  default String launcher() {
    return "OpenCL";
  }

  @Override
  default List<String> missingFeatures() {
    return List.of();
  }

  @Override
  default long memoryBytes() {
    return 1L << 30;
  }

  @Override
  default String source(Program program) {
    return program.inputs().size() + " inputs";
  }
}
