package dev.arrayfuse.internal.cpu;

import dev.arrayfuse.internal.cpu.lanes.FoldGroup;
import dev.arrayfuse.internal.cpu.machine.Machine;
import dev.arrayfuse.internal.cpu.primitive.Primitives;
import dev.arrayfuse.internal.cpu.region.Fusion;
import dev.arrayfuse.internal.cpu.scalar.FoldLoops;
import dev.arrayfuse.internal.cpu.value.CallLoops;
import dev.arrayfuse.internal.hof.backend.Batch;
import dev.arrayfuse.internal.hof.backend.Engine;
import dev.arrayfuse.internal.hof.backend.Executable;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Sink;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;

/// Runs any program, with SIMD where the JVM has the Vector API.
public final class CpuEngine implements Engine {
  private final Primitives primitives = PrimitivesProvider.BEST;

  @Override
  public String name() {
    return "CPU (" + primitives.description() + ")";
  }

  @Override
  public Optional<String> lacks(Value value) {
    return Optional.empty();
  }

  @Override
  public Executable compile(Program program) {
    return new Compiled(program, primitives);
  }

  /// A machine has state, so each run borrows one.
  private static final class Compiled implements Executable {
    private final Program program;
    private final Primitives primitives;
    private final Fusion fusion = Fusion.configured();
    private final FoldLoops foldLoops = new FoldLoops();
    private final CallLoops callLoops = new CallLoops();
    private final Map<List<Sink>, FoldGroup> foldGroups = new ConcurrentHashMap<>();
    private final Deque<Machine> idle = new ConcurrentLinkedDeque<>();

    Compiled(Program program, Primitives primitives) {
      this.program = program;
      this.primitives = primitives;
    }

    @Override
    public boolean run(Batch batch) {
      Machine machine = idle.pollFirst();
      if (machine == null) {
        machine = new Machine(program, primitives, foldLoops, callLoops, foldGroups, fusion);
      }
      // One that throws has stopped halfway, and is not used again.
      machine.run(batch);
      idle.addFirst(machine);
      return true;
    }

    @Override
    public void close() {
      idle.clear();
    }
  }
}
