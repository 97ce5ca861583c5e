package dev.arrayfuse.internal.cpu.fused;

import dev.arrayfuse.internal.cpu.bytecode.MemoryCode;
import dev.arrayfuse.internal.cpu.bytecode.StackCode;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Reduction;
import dev.arrayfuse.internal.hof.ir.Value;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.OperatorInstruction;

/// Spells one effect, at each of the places in a generated loop where it has work.
final class EffectCode {
  private final CodeBuilder code;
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
      CodeBuilder code,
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
      state = reduction == Reduction.COUNT ? StackCode.pop(code, TypeKind.INT) : vectors.pop();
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
    code.iload(cursor.position).loadConstant(7).iand();
    int used = StackCode.pop(code, TypeKind.INT);
    values.bits(value);
    code.iload(used).ishl().iload(state).ior().istore(state);
    MemoryCode.store(
        code, Lane.I32, cursor.at(address, Lane.BOOL, cursor.position), () -> code.iload(state));
    code.iload(state).iload(used).iload(cursor.inside).iadd().loadConstant(~7).iand();
    code.iushr().istore(state);
  }

  private void accumulate(Reduction reduction, Value operand) {
    Lane lane = operand.lane();
    switch (reduction) {
      case COUNT -> {}
      case ANY -> {
        vectors.maskLogic("and", values.mask(operand, Lane.I32), values.inside(Lane.I32));
        vectors.maskLogic("or", state, vectors.pop());
        code.astore(state);
      }
      default -> {
        vectors.binary(
            lane, reduction.op().name(), state, values.vector(operand), values.inside(lane));
        code.astore(state);
      }
    }
  }

  /// Whole words are read and written, so that the next segment's load is served by this store.
  private void setParentBit() {
    code.iload(cursor.parent).iconst_5().iushr();
    Runnable word = cursor.at(address, Lane.I32, StackCode.pop(code, TypeKind.INT));
    MemoryCode.load(code, Lane.I32, word);
    vectors.maskBits(state);
    code.ineg().loadConstant(31).iushr().iload(cursor.parent).ishl().ior();
    int bits = StackCode.pop(code, TypeKind.INT);
    MemoryCode.store(code, Lane.I32, word, () -> code.iload(bits));
  }

  private void addToParent(Reduction reduction, Lane operand, Lane lane) {
    TypeKind kind = MemoryCode.kind(lane);
    if (operand == Lane.BOOL) {
      code.iload(counter).iload(state).isub().conversion(TypeKind.INT, kind);
    } else {
      vectors.reduce(operand, reduction.op().name(), state);
      code.conversion(MemoryCode.kind(operand), kind);
    }
    int part = StackCode.pop(code, kind);
    Runnable cell = cursor.at(address, lane, cursor.parent);
    MemoryCode.load(code, lane, cell);
    code.loadLocal(kind, part);
    switch (reduction) {
      case MIN -> StackCode.math(code, "min", lane, 2);
      case MAX -> StackCode.math(code, "max", lane, 2);
      default ->
          code.with(
              OperatorInstruction.of(
                  Opcode.valueOf(kind.name().charAt(0) + reduction.op().name())));
    }
    int total = StackCode.pop(code, kind);
    MemoryCode.store(code, lane, cell, () -> code.loadLocal(kind, total));
  }
}
