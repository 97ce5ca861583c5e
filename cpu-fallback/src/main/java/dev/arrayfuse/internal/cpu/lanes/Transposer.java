package dev.arrayfuse.internal.cpu.lanes;

import dev.arrayfuse.internal.cpu.bytecode.Code;
import dev.arrayfuse.internal.cpu.bytecode.HiddenClasses;
import dev.arrayfuse.internal.cpu.fused.Blueprint;
import dev.arrayfuse.internal.cpu.fused.VectorCode;
import dev.arrayfuse.internal.cpu.fused.VectorLoop;
import dev.arrayfuse.internal.hof.backend.RowBlocks;
import dev.arrayfuse.internal.hof.ir.Lane;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// A generated loop that turns a few rows into their lanes of a block, a square at a time and in
/// registers. It reads and writes whole squares. Its slots are the address of each row, and then
/// that of the first one's lane.
///
/// @param width the bytes of an element, which moves as one `int` or two
record Transposer(int width, int vectorBits) implements Blueprint {
  /// A wider square takes twice the code, and is no faster.
  private static final int WIDEST = 256;

  /// The exchanges of two vectors' lanes that are that far apart.
  private record Stage(int distance, int partners, int upper) {}

  /// The rows and the positions of a square.
  int side() {
    return lanes() * Integer.BYTES / width;
  }

  private int lanes() {
    return Math.min(vectorBits, WIDEST) / Integer.SIZE;
  }

  @Override
  public String key() {
    return toString();
  }

  @Override
  public VectorLoop write() {
    return HiddenClasses.implement(VectorLoop.class, "Transposer", this::write);
  }

  private void write(Code code) {
    Stretch stretch = new Stretch(code);
    VectorCode vectors = new VectorCode(code, lanes());
    int[] addresses = IntStream.rangeClosed(0, side()).map(stretch::address).toArray();
    vectors.laneNumbers();
    int numbers = vectors.pop();
    List<Stage> stages = new ArrayList<>();
    for (int distance = 1; distance < side(); distance *= 2) {
      vectors.constant(Lane.I32, (long) distance * width / Integer.BYTES);
      int bit = vectors.pop();
      vectors.binary(Lane.I32, "XOR", numbers, bit);
      int partners = vectors.pop();
      vectors.binary(Lane.I32, "AND", numbers, bit);
      vectors.isNotZero();
      stages.add(new Stage(distance, partners, vectors.pop()));
    }

    stretch.inStepsOf(
        side(),
        () -> {
          int[] square = new int[side()];
          for (int row = 0; row < side(); row++) {
            vectors.load(Lane.I32, stretch.at(addresses[row], 0, width, 0));
            square[row] = vectors.pop();
          }
          stages.forEach(stage -> exchange(vectors, square, stage));
          long line = (long) RowBlocks.ROWS * width;
          for (int position = 0; position < side(); position++) {
            code.aload(square[position]);
            vectors.store(Lane.I32, stretch.at(addresses[side()], 0, line, position * line));
          }
        });
  }

  private static void exchange(VectorCode vectors, int[] square, Stage stage) {
    for (int first = 0; first < square.length; first++) {
      int second = first | stage.distance;
      if (second != first) {
        vectors.select(Lane.I32, stage.upper, square[first], square[second]);
        vectors.permute(vectors.pop(), stage.partners);
        int moved = vectors.pop();
        vectors.select(Lane.I32, stage.upper, moved, square[first]);
        square[first] = vectors.pop();
        vectors.select(Lane.I32, stage.upper, square[second], moved);
        square[second] = vectors.pop();
      }
    }
  }

  @Override
  public Drill drill(long input, long output, long choices) {
    long[] slots = new long[side() + 1];
    Arrays.fill(slots, input);
    slots[side()] = output;
    return new Drill(
        slots,
        Stretch.tile(Stretch.POSITIONS / 2),
        Stretch.POSITIONS * (1 + Integer.numberOfTrailingZeros(side())));
  }
}
