package dev.arrayfuse.internal.cpu.scalar;

import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.LALOAD;

import dev.arrayfuse.internal.cpu.bytecode.Code;
import dev.arrayfuse.internal.cpu.bytecode.Emitter;
import dev.arrayfuse.internal.cpu.bytecode.Emitter.Local;
import dev.arrayfuse.internal.cpu.bytecode.HiddenClasses;
import dev.arrayfuse.internal.cpu.bytecode.MemoryCode;
import dev.arrayfuse.internal.cpu.primitive.Tile;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/// Writes the two kinds of [FoldLoop].
final class FoldWriter {
  private static final int STATES = 1;
  private static final int INPUTS = 2;
  private static final int PARENTS = 3;
  private static final int POSITIONS = 4;
  private static final int COUNT = 5;

  /// One parent on its way.
  ///
  /// @param cells the address of its first element in each input of numbers
  private record Way(
      Local parent, Local position, Map<Value, Local> states, Map<Value, Local> cells) {}

  private final Code code;
  private final Emitter emitter;
  private final FoldStep step;
  private final Map<Value, Local> addresses = new HashMap<>();

  private FoldWriter(Code code, FoldStep step) {
    this.code = code;
    this.step = step;
    emitter = new Emitter(code);
    unpack(STATES, step.states());
    unpack(INPUTS, step.inputs());
  }

  static FoldLoop inTurn(FoldStep step) {
    return HiddenClasses.implement(
        FoldLoop.class, "Fold", code -> new FoldWriter(code, step).writeInTurn());
  }

  static FoldLoop sideBySide(FoldStep step, int ways) {
    return HiddenClasses.implement(
        FoldLoop.class, "Folds", code -> new FoldWriter(code, step).writeWays(ways));
  }

  private void writeInTurn() {
    code.repeat(
        COUNT,
        slot -> {
          Local number = new Local(Lane.I32, slot);
          Way way = begin(number);
          Local following = emitter.apply(Op.ADD, List.of(number, emitter.constant(Lane.I32, 1)));
          Local end = element(POSITIONS, following);
          advance(List.of(way), emitter.apply(Op.SUB, List.of(end, way.position())));
        });
  }

  private void writeWays(int ways) {
    advance(
        IntStream.range(0, ways).mapToObj(way -> begin(emitter.constant(Lane.I32, way))).toList(),
        new Local(Lane.I32, COUNT));
  }

  private Way begin(Local number) {
    Way way =
        new Way(
            element(PARENTS, number), element(POSITIONS, number), new HashMap<>(), new HashMap<>());
    for (Value value : step.needed()) {
      Local address = addresses.get(value);
      if (address != null && step.states().contains(value)) {
        way.states().put(value, emitter.load(value.lane(), address, way.parent()));
      } else if (address != null && value.lane() != Lane.BOOL) {
        way.cells().put(value, emitter.cell(value.lane(), address, way.position()));
      }
    }
    return way;
  }

  private void advance(List<Way> ways, Local length) {
    code.repeat(
        bounded(length).slot(),
        index -> ways.forEach(way -> step(way, new Local(Lane.I32, index))));
    for (Way way : ways) {
      step.changedSlots()
          .mapToObj(step.states()::get)
          .forEach(
              state ->
                  emitter.store(local(way.states(), state), local(addresses, state), way.parent()));
    }
  }

  private void step(Way way, Local index) {
    Map<Value, Local> locals = new HashMap<>();
    for (Value value : step.needed()) {
      locals.put(
          value,
          switch (value.node()) {
            case Node.Constant(long bits) -> emitter.constant(value.lane(), bits);
            case Node.Apply(Op op, List<Value> operands) ->
                emitter.apply(op, operands.stream().map(each -> local(locals, each)).toList());
            default -> load(value, way, index);
          });
    }
    step.changedSlots()
        .forEach(
            slot ->
                emitter.assign(
                    local(way.states(), step.states().get(slot)),
                    local(locals, step.next().get(slot))));
  }

  private Local load(Value value, Way way, Local index) {
    Local state = way.states().get(value);
    if (state != null) {
      return emitter.copy(state);
    }
    if (value.lane() == Lane.BOOL) {
      Local position = emitter.apply(Op.ADD, List.of(way.position(), index));
      return emitter.load(Lane.BOOL, local(addresses, value), position);
    }
    return emitter.load(value.lane(), local(way.cells(), value), index);
  }

  private void unpack(int parameter, List<Value> values) {
    for (int i = 0; i < values.size(); i++) {
      if (!values.get(i).isConstant()) {
        code.aload(parameter).constant(i).op(LALOAD);
        MemoryCode.boundAddress(code);
        addresses.put(values.get(i), emitter.pop(Lane.I64));
      }
    }
  }

  private Local element(int parameter, Local index) {
    code.aload(parameter).iload(index.slot()).op(IALOAD);
    return bounded(emitter.pop(Lane.I32));
  }

  /// Changes no position within a tile, but proves that it is small.
  private Local bounded(Local position) {
    return emitter.apply(Op.AND, List.of(position, emitter.constant(Lane.I32, Tile.POSITION_MASK)));
  }

  private static Local local(Map<Value, Local> locals, Value value) {
    return Objects.requireNonNull(locals.get(value));
  }
}
