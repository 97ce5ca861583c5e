package dev.arrayfuse;

import dev.arrayfuse.internal.cpu.CpuEngine;
import dev.arrayfuse.internal.hof.backend.Batch;
import dev.arrayfuse.internal.hof.backend.DeviceException;
import dev.arrayfuse.internal.hof.backend.Executable;
import dev.arrayfuse.internal.hof.backend.Residency;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/// The CPU's engine, posing as a device with given speeds and faults.
final class DescribedDevice implements PosingDevice {
  static final Speeds SLOW_BUS = new Speeds(1e9, 1e9, 10e-6, 5e12, 0);
  static final Speeds FAST_BUS = new Speeds(50e9, 50e9, 25e-6, 5e12, 0);
  static final Speeds UNIFIED_MEMORY = new Speeds(400e9, 400e9, 2e-6, 2e12, 0);

  private final Speeds speeds;
  final List<Integer> batchRows = new CopyOnWriteArrayList<>();
  boolean isGpu = true;
  boolean hasDoubles = true;
  boolean fails;
  int mostRows = Integer.MAX_VALUE;
  Runnable beforeRun = () -> {};
  int measured;
  int built;
  int closed;

  DescribedDevice(Speeds speeds) {
    this.speeds = speeds;
  }

  @Override
  public String name() {
    return "Described";
  }

  @Override
  public Optional<String> lacks(Value value) {
    return !hasDoubles && value.lane() == Lane.F64 ? Optional.of("no DOUBLE") : Optional.empty();
  }

  @Override
  public Executable compile(Program program) {
    built++;
    Executable real = new CpuEngine().compile(program);
    return new Executable() {
      @Override
      public boolean run(Batch batch) {
        if (batch.rows() > mostRows) {
          return false;
        }
        beforeRun.run();
        batchRows.add(batch.rows());
        batch.tally().launches().increment();
        real.run(batch);
        if (fails) {
          throw new DeviceException("the device is lost");
        }
        return true;
      }

      @Override
      public void close() {
        closed++;
        real.close();
      }
    };
  }

  @Override
  public boolean mayKeep(Residency residency, long bytes) {
    return true;
  }

  @Override
  public boolean isGpu() {
    return isGpu;
  }

  @Override
  public Speeds speeds() {
    measured++;
    return speeds;
  }
}
