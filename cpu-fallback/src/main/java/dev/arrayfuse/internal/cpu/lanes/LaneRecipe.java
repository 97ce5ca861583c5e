package dev.arrayfuse.internal.cpu.lanes;

import dev.arrayfuse.internal.cpu.fused.Blueprint;
import dev.arrayfuse.internal.cpu.fused.Specializer;
import dev.arrayfuse.internal.cpu.fused.Strand;
import dev.arrayfuse.internal.cpu.fused.VectorLoop;
import dev.arrayfuse.internal.hof.backend.RowBlocks;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.List;
import java.util.stream.Stream;

/// One generated loop, which advances some slots of a few vectors of rows by as many positions as
/// its tile has. Its slots are the address of the first position's line of the table, twice, and
/// then that of the first row of each of its [#inputs].
final class LaneRecipe implements Blueprint {
  /// So that a drill takes both ways, the choice between the two steps is read through a slot of
  /// its own.
  static final int TABLE_SLOT = 0;

  static final int CHOICE_SLOT = 1;
  static final int FIXED_SLOTS = 2;

  private static final int MOST_VALUES_IN_A_ROUND = 100;
  private static final int DRILL_POSITIONS = 64;

  enum Kind {
    /// Of the table's line, at that many bytes from its start.
    ENTRY,
    /// One for each row, as is a state. A `BOOL` is an `int`.
    CAPTURE,
    STATE,
    /// Of a run, in blocks. Booleans come as a word for each row and 32 positions.
    ELEMENT
  }

  /// What a value loads.
  record Operand(Kind kind, int index) {}

  final List<Value> states;
  final Strand general;

  /// The step where none of the conditions holds.
  final Strand usual;

  /// The values that it loads from an address of their own.
  final List<Value> inputs;

  final int lineBytes;
  final int lanes;

  /// The vectors of rows that it advances together, to hide the latency of a step.
  final int ways;

  private final List<Operand> operands;

  /// @param states one for each of a strand's effects
  /// @param operands by the numbers of the inputs
  LaneRecipe(
      List<Value> states,
      Strand general,
      Strand usual,
      List<Operand> operands,
      int lineBytes,
      int vectorBits) {
    this.states = states;
    this.general = general;
    this.usual = usual;
    this.operands = operands;
    this.lineBytes = lineBytes;
    inputs = loads().filter(load -> operand(load).kind != Kind.ENTRY).toList();
    lanes = vectorBits / (general.isWide() || usual.isWide() ? Long.SIZE : Integer.SIZE);
    ways =
        Integer.highestOneBit(
            Math.clamp(
                Math.min(
                    mostStates(vectorBits) / states.size(),
                    MOST_VALUES_IN_A_ROUND / general.size()),
                1,
                RowBlocks.ROWS / lanes));
  }

  /// Half of the processor's registers.
  static int mostStates(int vectorBits) {
    return vectorBits == 512 ? 16 : 8;
  }

  Operand operand(Value load) {
    return operands.get(Specializer.inputNumber(load));
  }

  boolean hasTwoSteps() {
    return !usual.effects().equals(general.effects());
  }

  boolean fitsADrill() {
    return DRILL_POSITIONS * lineBytes <= DUMMY_BYTES;
  }

  private Stream<Value> loads() {
    return Stream.of(states, general.values(), usual.values())
        .flatMap(List::stream)
        .filter(value -> value.node() instanceof Node.Read)
        .distinct();
  }

  @Override
  public String key() {
    List<Value> loads = loads().toList();
    List<String> kinds =
        loads.stream()
            .map(
                load ->
                    load.lane()
                        + (operand(load).kind == Kind.ENTRY
                            ? "@" + operand(load).index
                            : operand(load).kind.name()))
            .toList();
    return List.of(lanes, ways, lineBytes, kinds, general.key(loads), usual.key(loads)).toString();
  }

  @Override
  public VectorLoop write() {
    return LaneWriter.write(this);
  }

  @Override
  public Drill drill(long input, long output, long choices) {
    long[] slots = new long[FIXED_SLOTS + inputs.size()];
    slots[TABLE_SLOT] = input;
    slots[CHOICE_SLOT] = choices;
    for (int i = 0; i < inputs.size(); i++) {
      slots[FIXED_SLOTS + i] =
          operand(inputs.get(i)).kind == Kind.STATE
              ? output + (long) i * RowBlocks.ROWS * Long.BYTES
              : input;
    }
    return new Drill(
        slots, Stretch.tile(DRILL_POSITIONS), DRILL_POSITIONS / 2.0 * ways * general.operations());
  }
}
