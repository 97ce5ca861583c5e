package dev.arrayfuse.internal.cpu.fused;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.cpu.primitive.Tile;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrainingTest {
  /// A loop that does nothing, and is given all the time or none.
  private static final class Moody implements Blueprint {
    boolean isFast = true;

    @Override
    public String key() {
      return "moody";
    }

    @Override
    public VectorLoop write() {
      return (_, _) -> {};
    }

    @Override
    public Drill drill(long input, long output, long choices) {
      return new Drill(
          new long[0], new Tile(0), isFast ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
    }
  }

  @Test
  void aLoopThatTurnsSlowIsNotUsedUntilItIsFastAgain() {
    Moody loop = new Moody();
    List<Trainee> trainees = List.of(Trainee.of(loop));
    Training training = new Training();
    trainees.getFirst().train(0);
    assertTrue(IntStream.range(0, 1000).allMatch(_ -> training.areFast(trainees)));

    loop.isFast = false;
    assertFalse(IntStream.range(0, 1000).allMatch(_ -> training.areFast(trainees)));

    loop.isFast = true;
    trainees.getFirst().train(0);
    assertTrue(training.areFast(trainees));
  }
}
