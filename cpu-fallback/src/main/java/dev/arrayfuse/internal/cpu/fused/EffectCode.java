package dev.arrayfuse.internal.cpu.fused;

import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;

import dev.arrayfuse.internal.cpu.bytecode.Code;
import dev.arrayfuse.internal.cpu.bytecode.MemoryCode;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Value;

/// Spells one effect, at each of the places in a generated loop where it has work.
final class EffectCode {
  private final Code code;
  private final VectorCode vectors;
  private final Cursor cursor;
  private final ValueCode values;
  private final Effect effect;
  private final int slot;
  private final int address;

  /// The variable with its count, if it has one.
  private final int counter;

  /// A total so far, the count before the segment, or the bits of a bitmap's unfinished byte.
  private int state;

  EffectCode(
      Code code,
      VectorCode vectors,
      Cursor cursor,
      ValueCode values,
      RunningCounts counters,
      Effect effect,
      int slot) {
    this.code = code;
    this.vectors = vectors;
    this.cursor = cursor;
    this.values = values;
    this.effect = effect;
    this.slot = slot;
    address = cursor.address(slot);
    state = cursor.zero();
    counter =
        switch (effect) {
          case Effect.Pack(_, Value keep) -> counters.of(keep);
          case Effect.Count(Value condition) -> counters.of(condition);
          case Effect.Total(Reduction reduction, Value operand, _)
              when reduction == Reduction.COUNT ->
              counters.of(operand);
          default -> -1;
        };
  }

  void beforeSegment() {
    if (effect instanceof Effect.Total total) {
      Reduction reduction = total.reduction();
      Lane lane = total.operand().lane();
      switch (reduction) {
        case COUNT -> code.iload(counter);
        case ANY -> values.noLane();
        default -> vectors.constant(lane, reduction.identity(lane));
      }
      state = reduction == Reduction.COUNT ? code.pop(Lane.I32) : vectors.pop();
    }
  }

  void onVector() {
    switch (effect) {
      case Effect.Write(Value value) when value.lane() == Lane.BOOL -> writeBits(value);
      case Effect.Write(Value value) -> {
        code.aload(values.vector(value));
        vectors.store(value.lane(), cursor.at(address, value.lane(), cursor.position));
      }
      case Effect.Pack(Value value, Value keep) -> {
        vectors.compress(value.lane(), values.vector(value), values.mask(keep, value.lane()));
        vectors.store(value.lane(), cursor.at(address, value.lane(), counter));
      }
      case Effect.Count _ -> {}
      case Effect.Total(Reduction reduction, Value operand, _) -> accumulate(reduction, operand);
    }
  }

  void afterSegment() {
    if (effect instanceof Effect.Total(Reduction reduction, Value operand, Lane lane)) {
      if (reduction == Reduction.ANY) {
        setParentBit();
      } else {
        addToParent(reduction, operand.lane(), lane);
      }
    }
  }

  void afterTile() {
    if (effect instanceof Effect.Pack || effect instanceof Effect.Count) {
      cursor.report(slot, counter);
    }
  }

  private void writeBits(Value value) {
    int used = code.iload(cursor.position).constant(7).op(IAND).pop(Lane.I32);
    values.bits(value);
    code.iload(used).op(ISHL).iload(state).op(IOR).store(Lane.I32, state);
    MemoryCode.store(
        code, Lane.I32, cursor.at(address, Lane.BOOL, cursor.position), () -> code.iload(state));
    code.iload(state).iload(used).iload(cursor.inside).op(IADD).constant(~7).op(IAND);
    code.op(IUSHR).store(Lane.I32, state);
  }

  private void accumulate(Reduction reduction, Value operand) {
    Lane lane = operand.lane();
    switch (reduction) {
      case COUNT -> {}
      case ANY -> {
        vectors.maskLogic("and", values.mask(operand, Lane.I32), values.inside(Lane.I32));
        vectors.maskLogic("or", state, vectors.pop());
        code.store(Lane.REF, state);
      }
      default -> {
        vectors.binary(
            lane, reduction.op().name(), state, values.vector(operand), values.inside(lane));
        code.store(Lane.REF, state);
      }
    }
  }

  /// Whole words are read and written, so that the next segment's load is served by this store.
  private void setParentBit() {
    code.iload(cursor.parent).constant(5).op(IUSHR);
    Runnable word = cursor.at(address, Lane.I32, code.pop(Lane.I32));
    MemoryCode.load(code, Lane.I32, word);
    vectors.maskBits(state);
    int bits =
        code.op(INEG).constant(31).op(IUSHR).iload(cursor.parent).op(ISHL, IOR).pop(Lane.I32);
    MemoryCode.store(code, Lane.I32, word, () -> code.iload(bits));
  }

  private void addToParent(Reduction reduction, Lane operand, Lane lane) {

    if (operand == Lane.BOOL) {
      code.iload(counter).iload(state).op(ISUB).convert(Lane.I32, lane);
    } else {
      vectors.reduce(operand, reduction.op().name(), state);
      code.convert(operand, lane);
    }
    int part = code.pop(lane);
    Runnable cell = cursor.at(address, lane, cursor.parent);
    MemoryCode.load(code, lane, cell);
    int total = code.load(lane, part).operator(reduction.op(), lane).pop(lane);
    MemoryCode.store(code, lane, cell, () -> code.load(lane, total));
  }
}
