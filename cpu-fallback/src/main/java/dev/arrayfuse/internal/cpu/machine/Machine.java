package dev.arrayfuse.internal.cpu.machine;

import dev.arrayfuse.internal.cpu.instruction.Body;
import dev.arrayfuse.internal.cpu.instruction.Buffers;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.instruction.Scratch;
import dev.arrayfuse.internal.cpu.lanes.FoldGroup;
import dev.arrayfuse.internal.cpu.primitive.Primitives;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.cpu.region.Fusion;
import dev.arrayfuse.internal.cpu.scalar.FoldLoops;
import dev.arrayfuse.internal.cpu.text.TextArena;
import dev.arrayfuse.internal.cpu.value.CallLoops;
import dev.arrayfuse.internal.hof.backend.Batch;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Loop;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// A program as instructions, with all their state. One thread uses it at a time.
public final class Machine {
  /// A long sum or `CASE` keeps a buffer alive for each term, so a program with more steps than
  /// this gets smaller tiles.
  private static final int MOST_STEPS_ON_FULL_TILES = 4096;

  private static final int SMALLEST_TILE = 256;

  final FoldLoops foldLoops;
  final CallLoops callLoops;

  /// By the sinks of their first loops.
  final Map<List<Sink>, FoldGroup> foldGroups;

  final Fusion fusion;
  final Buffers buffers;
  final RangeDemand rangeDemand;

  /// The length of the loop over the rows.
  final Register rowCount;

  private final Primitives primitives;
  private final List<Frame> frames = new ArrayList<>();
  private final List<TextArena> arenas = new ArrayList<>();
  private final Body call;
  private final int tileCapacity;

  public Machine(
      Program program,
      Primitives primitives,
      FoldLoops foldLoops,
      CallLoops callLoops,
      Map<List<Sink>, FoldGroup> foldGroups,
      Fusion fusion) {
    this.foldGroups = foldGroups;
    this.fusion = primitives.vectorBits() == 0 ? Fusion.NEVER : fusion;
    this.primitives = primitives;
    this.foldLoops = foldLoops;
    this.callLoops = callLoops;
    long affordable = (long) Tile.CAPACITY * MOST_STEPS_ON_FULL_TILES / (1 + steps(program.call()));
    tileCapacity = Integer.highestOneBit(Math.clamp(affordable, SMALLEST_TILE, Tile.CAPACITY));
    buffers = new Buffers(program);
    rangeDemand = new RangeDemand(program);
    Frame frame = frame(0);
    frame.tile.add(0, 0, 1);
    rowCount = new Register(Lane.I32, frame);
    call = new LoopCompiler(this, program.call(), null).compile();
  }

  private static long steps(Loop loop) {
    return loop.steps().size() + loop.inner().stream().mapToLong(Machine::steps).sum();
  }

  public void run(Batch batch) {
    try (Scratch scratch = new Scratch(tileCapacity)) {
      for (Frame frame : frames) {
        frame.scratch = scratch;
        frame.generatedLoops = 0;
        frame.tilesInLanes = 0;
      }
      buffers.open(batch);
      for (TextArena arena : arenas) {
        arena.open(batch);
      }
      rowCount.setUniform(batch.rows());
      call.run();
      buffers.finish();
      for (Frame frame : frames) {
        batch.tally().generatedLoops().add(frame.generatedLoops);
        batch.tally().tilesInLanes().add(frame.tilesInLanes);
      }
      scratch.checkAllReleased();
    }
  }

  TextArena newArena() {
    arenas.add(new TextArena());
    return arenas.getLast();
  }

  /// Whether later loops may read the addresses of the loop's strings: from a table, an order or a
  /// list of them, or from a store that is read back.
  boolean passesOnStrings(Loop loop) {
    return loop.sinks().stream()
        .anyMatch(
            sink ->
                sink instanceof Sink.Arrange arrange
                    ? arrange.key().size() > 1
                    : sink instanceof Sink.Store store
                        && store.value().node() instanceof Node.Invoke invoke
                        && invoke.routine().result() == Lane.TEXT);
  }

  /// Loops of the same depth run one after the other, so they share a frame.
  Frame frame(int depth) {
    if (depth == frames.size()) {
      frames.add(new Frame(primitives, tileCapacity));
    }
    return frames.get(depth);
  }
}
