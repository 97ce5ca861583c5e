package dev.arrayfuse.internal.cpu.scalar;

import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_void;

import dev.arrayfuse.internal.cpu.bytecode.HiddenClasses;
import dev.arrayfuse.internal.cpu.primitive.Elementwise;
import dev.arrayfuse.internal.cpu.scalar.Emitter.Local;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Signatures;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// An unboxed loop for each operation, made on first use and kept for the life of the process.
public final class ScalarLoops {
  private record Key(Op op, Lane lane, int uniform) {}

  private static final Map<Key, Elementwise> LOOPS = new ConcurrentHashMap<>();

  private ScalarLoops() {}

  public static Elementwise of(Op op, Lane lane, int uniform) {
    return LOOPS.computeIfAbsent(
        new Key(op, lane, uniform),
        key ->
            HiddenClasses.implement(
                Elementwise.class,
                op + "_" + lane,
                MethodTypeDesc.of(CD_void, CD_long, CD_long, CD_long, CD_long, CD_int),
                code -> write(code, key)));
  }

  private static void write(CodeBuilder code, Key key) {
    Emitter emitter = new Emitter(code);
    emitter.repeat(
        new Local(Lane.I32, code.parameterSlot(4)),
        slot -> {
          Local index = new Local(Lane.I32, slot);
          List<Local> operands = new ArrayList<>();
          for (int i = 0; i < Signatures.arity(key.op()); i++) {
            Lane lane = key.op() == Op.SELECT && i == 0 ? Lane.BOOL : key.lane();
            if ((key.uniform() >>> i & 1) != 0) {
              code.lload(code.parameterSlot(1 + i));
              operands.add(emitter.decode(lane));
            } else {
              operands.add(
                  emitter.load(lane, new Local(Lane.I64, code.parameterSlot(1 + i)), index));
            }
          }
          emitter.store(
              emitter.apply(key.op(), operands), new Local(Lane.I64, code.parameterSlot(0)), index);
        });
  }
}
