package dev.arrayfuse.internal.cpu.region;

import dev.arrayfuse.internal.cpu.fused.Training;
import dev.arrayfuse.internal.cpu.instruction.Body;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Instruction;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Runs a [Region] as primitives at first, and as generated loops whenever there are fast ones for
/// the kind of data in the tile.
public final class RunRegion extends Instruction {

  /// Assumptions are dropped this often, so that one odd tile does not slow all later ones.
  private static final long POSITIONS_BETWEEN_FRESH_STARTS = 1 << 26;

  private final Region region;
  private final Body primitives;
  private final Fusion fusion;
  private long positions;
  private long segments;
  private long nextFreshStart;
  private @Nullable Assumptions assumptions;
  private @Nullable Specialization specialization;

  private final Training training = new Training();

  public RunRegion(Frame frame, Region region, Body primitives, Fusion fusion) {
    super(frame, region.earlier());
    this.region = region;
    this.primitives = primitives;
    this.fusion = fusion;
    nextFreshStart = fusion == Fusion.ALWAYS ? 0 : Training.HOT_POSITIONS;
  }

  @Override
  protected void begin() {
    primitives.begin();
  }

  @Override
  protected void run() {
    Specialization current = specialize(frame.tile);
    if (current == null) {
      primitives.run();
    } else if (fusion == Fusion.ALWAYS || training.areFast(current.trainees)) {
      current.run();
    } else {
      training.meanwhile(primitives::run, current.trainees);
    }
  }

  @Override
  protected void end() {
    primitives.end();
  }

  /// The generated loops that are right for this tile, if any.
  private @Nullable Specialization specialize(Tile tile) {
    positions += tile.size;
    segments += tile.segments;
    Assumptions assumed = assumptions;
    boolean isFresh = positions >= nextFreshStart;
    if (isFresh) {
      List<Register> inputs = region.inputs().stream().map(Region.Input::register).toList();
      assumed = new Assumptions(inputs, (double) positions / segments);
      assumptions = assumed;
      nextFreshStart = POSITIONS_BETWEEN_FRESH_STARTS;
      positions = 0;
      segments = 0;
    }
    if (assumed == null) {
      return null;
    }
    if (!assumed.admit(tile) || isFresh) {
      specialization = Specialization.of(frame, region, assumed);
    }
    while (specialization != null && !specialization.sumsAreSafe(assumed)) {
      specialization = Specialization.of(frame, region, assumed);
    }
    return specialization;
  }
}
