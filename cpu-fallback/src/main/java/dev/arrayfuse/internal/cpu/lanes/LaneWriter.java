package dev.arrayfuse.internal.cpu.lanes;

import static org.objectweb.asm.Opcodes.IFEQ;

import dev.arrayfuse.internal.cpu.bytecode.Code;
import dev.arrayfuse.internal.cpu.bytecode.HiddenClasses;
import dev.arrayfuse.internal.cpu.bytecode.MemoryCode;
import dev.arrayfuse.internal.cpu.fused.OperationCode;
import dev.arrayfuse.internal.cpu.fused.Strand;
import dev.arrayfuse.internal.cpu.fused.VectorCode;
import dev.arrayfuse.internal.cpu.fused.VectorLoop;
import dev.arrayfuse.internal.cpu.lanes.LaneRecipe.Kind;
import dev.arrayfuse.internal.hof.backend.RowBlocks;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.List;
import java.util.stream.Stream;

/// Writes the class for a [LaneRecipe]. The slots stay in registers from the first position to the
/// last.
final class LaneWriter {
  private static final int WORD_SHIFT = 5;

  private final Code code;
  private final LaneRecipe recipe;
  private final Stretch stretch;
  private final VectorCode vectors;
  private final List<OperationCode> ways;
  private final int table;
  private final int choices;
  private final int[] addresses;

  private LaneWriter(Code code, LaneRecipe recipe) {
    this.code = code;
    this.recipe = recipe;
    stretch = new Stretch(code);
    vectors = new VectorCode(code, recipe.lanes);
    ways = Stream.generate(() -> new OperationCode(code, vectors)).limit(recipe.ways).toList();
    table = stretch.address(LaneRecipe.TABLE_SLOT);
    choices = stretch.address(LaneRecipe.CHOICE_SLOT);
    addresses = new int[recipe.inputs.size()];
    for (int i = 0; i < addresses.length; i++) {
      addresses[i] = stretch.address(LaneRecipe.FIXED_SLOTS + i);
    }
  }

  static VectorLoop write(LaneRecipe recipe) {
    return HiddenClasses.implement(
        VectorLoop.class, "Lanes", code -> new LaneWriter(code, recipe).write());
  }

  private void write() {
    Stream.concat(recipe.general.values().stream(), recipe.usual.values().stream())
        .distinct()
        .filter(Value::isConstant)
        .forEach(constant -> ways.forEach(way -> way.define(constant)));
    recipe.inputs.stream()
        .filter(input -> recipe.operand(input).kind() != Kind.ELEMENT)
        .forEach(this::loadRows);
    stretch.inStepsOf(1, this::advance);
    recipe.states.forEach(this::storeRows);
  }

  private void advance() {
    if (recipe.hasTwoSteps()) {
      MemoryCode.load(code, Lane.I32, entry(choices, LineWriter.ANY_CONDITION));
      code.choose(IFEQ, () -> step(recipe.usual), () -> step(recipe.general));
    } else {
      step(recipe.general);
    }
  }

  private void step(Strand strand) {
    for (Value value : strand.values()) {
      if (value.node() instanceof Node.Apply) {
        ways.forEach(way -> way.define(value));
      } else if (!value.isConstant() && recipe.operand(value).kind() == Kind.ENTRY) {
        broadcast(stored(value), recipe.operand(value).index());
        int variable = pop(value);
        ways.forEach(way -> way.bind(value, variable));
      } else if (!value.isConstant() && recipe.operand(value).kind() == Kind.ELEMENT) {
        loadElements(value);
      }
    }
    for (OperationCode way : ways) {
      // One slot's next value may be another's present one, so all go on the stack first.
      List<Integer> next =
          strand.effects().stream()
              .map(effect -> effect.operands().getFirst())
              .map(
                  value ->
                      value.lane() == Lane.BOOL ? way.mask(value, Lane.I32) : way.vector(value))
              .toList();
      next.forEach(code::aload);
      recipe.states.reversed().forEach(state -> code.store(Lane.REF, way.vector(state)));
    }
  }

  private void loadRows(Value input) {
    for (int way = 0; way < ways.size(); way++) {
      vectors.load(stored(input), stretch.at(address(input), offset(input, way)));
      ways.get(way).bind(input, pop(input));
    }
  }

  private void storeRows(Value state) {
    for (int way = 0; way < ways.size(); way++) {
      int variable = ways.get(way).vector(state);
      if (state.lane() == Lane.BOOL) {
        vectors.constant(Lane.I32, 1);
        int one = vectors.pop();
        vectors.constant(Lane.I32, 0);
        vectors.select(Lane.I32, variable, one, vectors.pop());
      } else {
        code.aload(variable);
      }
      vectors.store(stored(state), stretch.at(address(state), offset(state, way)));
    }
  }

  private void loadElements(Value input) {
    boolean isBit = input.lane() == Lane.BOOL;
    long line = stored(input).storage().bytes(RowBlocks.ROWS);
    for (int way = 0; way < ways.size(); way++) {
      vectors.load(
          stored(input),
          stretch.at(address(input), isBit ? WORD_SHIFT : 0, line, offset(input, way)));
      if (isBit) {
        int words = vectors.pop();
        broadcast(Lane.I32, LineWriter.POSITION_BIT);
        vectors.binary(Lane.I32, "AND", words, vectors.pop());
      }
      ways.get(way).bind(input, pop(input));
    }
  }

  private void broadcast(Lane lane, int entry) {
    vectors.broadcast(lane, () -> MemoryCode.load(code, lane, entry(table, entry)));
  }

  private Runnable entry(int address, int entry) {
    return stretch.at(address, 0, recipe.lineBytes, entry);
  }

  /// Takes the stored form of a value off the stack, and returns the variable with its vector or
  /// mask.
  private int pop(Value value) {
    if (value.lane() == Lane.BOOL) {
      vectors.isNotZero();
    }
    return vectors.pop();
  }

  private int address(Value input) {
    return addresses[recipe.inputs.indexOf(input)];
  }

  private long offset(Value input, int way) {
    return stored(input).storage().bytes((long) way * recipe.lanes);
  }

  static Lane stored(Value value) {
    return value.lane() == Lane.BOOL ? Lane.I32 : value.lane();
  }
}
