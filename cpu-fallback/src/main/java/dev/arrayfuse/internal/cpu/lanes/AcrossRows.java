package dev.arrayfuse.internal.cpu.lanes;

import dev.arrayfuse.internal.cpu.fused.Training;
import dev.arrayfuse.internal.cpu.instruction.Buffers;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.InnerLoop;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.instruction.Window;
import dev.arrayfuse.internal.cpu.region.Fusion;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Runs some loops with their folds in lanes, whenever the tile's rows suit that and the generated
/// code is fast. Until then they run as any others do.
public final class AcrossRows extends Instruction {
  /// A shorter row costs more to set up than its lane saves.
  private static final int SHORTEST_MEAN_ROW = 20;

  /// Lanes may be idle for at most this many positions of each one that they work on.
  private static final int MOST_IDLE = 2;

  private static final long LARGEST_TABLE = 16 << 20;

  /// The loops, compiled twice.
  ///
  /// @param rest without their folds
  public record Loops(List<InnerLoop> whole, List<InnerLoop> rest) {}

  private final FoldGroup group;
  private final Loops loops;
  private final List<Register> captures;
  private final List<Register> lengths;
  private final List<Register> results;
  private final Buffers buffers;
  private final Window[] sources;
  private final boolean isForced;
  private final Training training = new Training();
  private final TileRows rows = new TileRows();
  private long positions;

  /// Takes a register for each of the group's captures, and one for the result of each slot.
  public AcrossRows(
      Frame frame,
      FoldGroup group,
      Loops loops,
      List<Register> captures,
      List<Register> results,
      Buffers buffers,
      Fusion fusion) {
    super(
        frame,
        Stream.concat(
                Stream.concat(loops.whole.stream(), loops.rest.stream())
                    .map(loop -> loop.registers),
                Stream.of(captures, results))
            .flatMap(List::stream)
            .distinct()
            .toList());
    this.group = group;
    this.loops = loops;
    this.captures = captures;
    this.results = results;
    this.buffers = buffers;
    lengths =
        group.lengths.stream().map(length -> captures.get(group.captures.indexOf(length))).toList();
    sources = group.sources.stream().map(buffers::reader).toArray(Window[]::new);
    isForced = fusion == Fusion.ALWAYS;
  }

  @Override
  protected void run() {
    LanePlan plan = plan();
    if (plan == null) {
      runWhole();
    } else if (isForced || training.areFast(plan.trainees())) {
      frame.tilesInLanes++;
      loops.rest.forEach(InnerLoop::run);
      int firstResidentRow =
          group.isOverRows() ? buffers.firstResidentRow() + frame.tile.first[0] : 0;
      try (LaneSweep sweep = new LaneSweep(group, plan, rows, captures, firstResidentRow)) {
        sweep.run(buffers, sources, frame.primitives.vectorBits(), results);
      }
    } else {
      training.meanwhile(this::runWhole, plan.trainees());
    }
  }

  private void runWhole() {
    loops.whole.forEach(InnerLoop::run);
  }

  private @Nullable LanePlan plan() {
    rows.measure(lengths, frame.tile.size);
    positions += rows.positions;
    boolean pays =
        positions >= Training.HOT_POSITIONS
            && rows.positions >= (long) SHORTEST_MEAN_ROW * rows.count
            && rows.lanePositions() <= (1 + MOST_IDLE) * rows.positions;
    if (!pays && !isForced) {
      return null;
    }
    return group
        .plan(pattern(), frame.primitives.vectorBits())
        .filter(plan -> (long) rows.longest * plan.positionBytes() <= LARGEST_TABLE)
        .orElse(null);
  }

  private RowPattern pattern() {
    RowPattern pattern = new RowPattern(new BitSet(), new BitSet(), new BitSet());
    for (int i = 0; i < captures.size(); i++) {
      pattern.varying().set(i, rows.varies(captures.get(i)));
    }
    for (int i = 0; i < lengths.size(); i++) {
      pattern
          .ending()
          .set(
              i,
              pattern.varying().get(captures.indexOf(lengths.get(i)))
                  || lengths.get(i).get(rows.example) < rows.longest);
    }
    for (int i = 0; i < sources.length; i++) {
      pattern.allValid().set(i, sources[i].isAllValid());
    }
    return pattern;
  }
}
