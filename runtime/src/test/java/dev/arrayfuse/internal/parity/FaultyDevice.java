package dev.arrayfuse.internal.parity;

import dev.arrayfuse.PosingDevice;
import dev.arrayfuse.internal.cpu.CpuEngine;
import dev.arrayfuse.internal.hof.backend.Batch;
import dev.arrayfuse.internal.hof.backend.DeviceProvider.Discovery;
import dev.arrayfuse.internal.hof.backend.Executable;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Value;
import dev.arrayfuse.internal.parity.trial.Setup;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/// The CPU back end posing as a device, with something more done after each run.
record FaultyDevice(boolean isGpu, BiConsumer<Program, Batch> fault) implements PosingDevice {
  static FaultyDevice sound(boolean isGpu) {
    return new FaultyDevice(isGpu, (_, _) -> {});
  }

  Harness harness(boolean needsGpu) {
    return new Harness(Setup.of(List.of(), needsGpu, new Discovery(List.of(this), "")), _ -> {});
  }

  @Override
  public Executable compile(Program program) {
    Executable real = new CpuEngine().compile(program);
    return new Executable() {
      @Override
      public boolean run(Batch batch) {
        boolean fitted = real.run(batch);
        fault.accept(program, batch);
        return fitted;
      }

      @Override
      public void close() {
        real.close();
      }
    };
  }

  @Override
  public String name() {
    return "<Test & Co>";
  }

  @Override
  public Optional<String> lacks(Value value) {
    return Optional.empty();
  }

  @Override
  public Speeds speeds() {
    return new Speeds(1e10, 1e10, 1e-5, 1e12, 0);
  }
}
