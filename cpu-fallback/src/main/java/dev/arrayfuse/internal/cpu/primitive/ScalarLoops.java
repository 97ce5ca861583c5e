package dev.arrayfuse.internal.cpu.primitive;

import dev.arrayfuse.internal.cpu.bytecode.Code;
import dev.arrayfuse.internal.cpu.bytecode.Emitter;
import dev.arrayfuse.internal.cpu.bytecode.Emitter.Local;
import dev.arrayfuse.internal.cpu.bytecode.HiddenClasses;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Signatures;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// An unboxed loop for each operation, made on first use and kept for the life of the process.
final class ScalarLoops {
  private record Key(Op op, Lane lane, int uniform) {}

  // The variables with the parameters, of which a `long` takes two.
  private static final int OUT = 1;
  private static final int FIRST_OPERAND = 3;
  private static final int COUNT = 9;

  private static final Map<Key, Elementwise> LOOPS = new ConcurrentHashMap<>();

  private ScalarLoops() {}

  static Elementwise of(Op op, Lane lane, int uniform) {
    return LOOPS.computeIfAbsent(
        new Key(op, lane, uniform),
        key ->
            HiddenClasses.implement(Elementwise.class, op + "_" + lane, code -> write(code, key)));
  }

  private static void write(Code code, Key key) {
    Emitter emitter = new Emitter(code);
    code.repeat(
        COUNT,
        slot -> {
          Local index = new Local(Lane.I32, slot);
          List<Local> operands = new ArrayList<>();
          for (int i = 0; i < Signatures.arity(key.op()); i++) {
            Lane lane = key.op() == Op.SELECT && i == 0 ? Lane.BOOL : key.lane();
            if ((key.uniform() >>> i & 1) != 0) {
              code.load(Lane.I64, FIRST_OPERAND + 2 * i);
              operands.add(new Local(lane, code.decode(lane).pop(lane)));
            } else {
              operands.add(emitter.load(lane, new Local(Lane.I64, FIRST_OPERAND + 2 * i), index));
            }
          }
          emitter.store(emitter.apply(key.op(), operands), new Local(Lane.I64, OUT), index);
        });
  }
}
