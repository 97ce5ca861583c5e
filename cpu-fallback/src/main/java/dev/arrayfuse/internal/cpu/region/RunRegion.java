package dev.arrayfuse.internal.cpu.region;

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
  /// Less data than this would not repay even the planning.
  private static final long HOT_POSITIONS = 1 << 18;

  /// Assumptions are dropped this often, so that one odd tile does not slow all later ones.
  private static final long POSITIONS_BETWEEN_FRESH_STARTS = 1 << 26;

  private static final long TRAINING_SPELL_NANOS = 500_000;

  /// A loop that stays slow may only be waiting for a busy compiler, so it is never given up.
  private static final int STUBBORN_SHARE = 100;

  private final Region region;
  private final Body primitives;
  private final Fusion fusion;
  private long positions;
  private long segments;
  private long nextFreshStart;
  private @Nullable Assumptions assumptions;
  private @Nullable Specialization specialization;

  /// Training may take as long as the primitives have.
  private long trainingNanos;

  public RunRegion(Frame frame, Region region, Body primitives, Fusion fusion) {
    super(frame, region.earlier());
    this.region = region;
    this.primitives = primitives;
    this.fusion = fusion;
    nextFreshStart = fusion == Fusion.ALWAYS ? 0 : HOT_POSITIONS;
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
    } else if (fusion == Fusion.ALWAYS || current.isFast()) {
      current.run();
    } else {
      long start = System.nanoTime();
      primitives.run();
      long middle = System.nanoTime();
      trainingNanos += (middle - start) / (current.isStubborn() ? STUBBORN_SHARE : 1);
      if (trainingNanos > TRAINING_SPELL_NANOS) {
        current.train(TRAINING_SPELL_NANOS);
        trainingNanos = Math.min(0, trainingNanos - (System.nanoTime() - middle));
      }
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
