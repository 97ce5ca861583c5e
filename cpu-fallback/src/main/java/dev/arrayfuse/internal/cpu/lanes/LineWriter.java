package dev.arrayfuse.internal.cpu.lanes;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LMUL;
import static org.objectweb.asm.Type.LONG_TYPE;

import dev.arrayfuse.internal.cpu.bytecode.Code;
import dev.arrayfuse.internal.cpu.bytecode.Emitter;
import dev.arrayfuse.internal.cpu.bytecode.Emitter.Local;
import dev.arrayfuse.internal.cpu.bytecode.HiddenClasses;
import dev.arrayfuse.internal.cpu.bytecode.MemoryCode;
import dev.arrayfuse.internal.cpu.instruction.Window;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Node;
import dev.arrayfuse.internal.hof.ir.Op;
import dev.arrayfuse.internal.hof.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.Type;

/// Writes a [TableLoop]. A `BOOL` is stored as an `int`.
final class LineWriter {
  /// Where the entries are that every line begins with: the position, the bit for it in a word of
  /// validity, and whether any of the conditions holds.
  static final int POSITION = 0;

  static final int POSITION_BIT = 4;
  static final int ANY_CONDITION = 8;
  private static final int FIXED_BYTES = 16;

  private static final int CAPTURES = 1;
  private static final int SOURCES = 2;
  private static final int TABLE = 3;
  private static final int STATES = 5;
  private static final int LINES = 7;

  /// What a line holds after its fixed entries, and what that is computed from.
  ///
  /// @param shared the values that are the same in every row, operands first
  /// @param slots those that are too. They have lines of their own, with their values before each
  ///   step.
  /// @param ones the validities that are taken to be true
  record Lines(
      List<Value> shared,
      List<Value> entries,
      List<Integer> slots,
      Set<Value> conditions,
      Set<Value> ones) {
    int bytes() {
      return entryOffset(entries.size());
    }
  }

  private final Code code;
  private final Emitter emitter;
  private final FoldGroup group;
  private final Lines lines;
  private final Map<Value, Local> locals = new HashMap<>();
  private final Map<Integer, Local> states = new HashMap<>();

  private LineWriter(Code code, FoldGroup group, Lines lines) {
    this.code = code;
    this.emitter = new Emitter(code);
    this.group = group;
    this.lines = lines;
  }

  static TableLoop write(FoldGroup group, Lines lines) {
    return HiddenClasses.implement(
        TableLoop.class, "Table", code -> new LineWriter(code, group, lines).write());
  }

  static int entryOffset(int entry) {
    return FIXED_BYTES + entry * Long.BYTES;
  }

  private void write() {
    for (int i = 0; i < group.captures.size(); i++) {
      Value capture = group.captures.get(i);
      code.aload(CAPTURES).constant(i).op(LALOAD).decode(capture.lane());
      locals.put(capture, emitter.pop(capture.lane()));
    }
    lines
        .slots()
        .forEach(slot -> states.put(slot, emitter.copy(local(group.slots.get(slot).start()))));
    code.repeat(LINES, position -> writeLine(new Local(Lane.I32, position)));
  }

  private void writeLine(Local position) {
    lines.shared().stream()
        .filter(value -> !group.isCaptured(value))
        .forEach(value -> locals.put(value, compute(value, position)));
    Local any = emitter.constant(Lane.BOOL, 0);
    for (Value condition : lines.conditions()) {
      any = emitter.apply(Op.OR, List.of(any, local(condition)));
    }
    int line = line(TABLE, position, lines.bytes());
    store(line, POSITION, position);
    store(
        line,
        POSITION_BIT,
        emitter.apply(Op.SHL, List.of(emitter.constant(Lane.I32, 1), position)));
    store(line, ANY_CONDITION, any);
    for (int entry = 0; entry < lines.entries().size(); entry++) {
      store(line, entryOffset(entry), local(lines.entries().get(entry)));
    }
    int before = line(STATES, position, (long) lines.slots().size() * Long.BYTES);
    for (int i = 0; i < lines.slots().size(); i++) {
      store(before, (long) i * Long.BYTES, state(lines.slots().get(i)));
    }
    lines.slots().forEach(slot -> emitter.assign(state(slot), local(group.slots.get(slot).step())));
  }

  private int line(int table, Local position, long bytes) {
    code.load(Lane.I64, table).iload(position.slot()).op(I2L).constant(bytes).op(LMUL, LADD);
    MemoryCode.boundAddress(code);
    return code.pop(Lane.I64);
  }

  private Local compute(Value value, Local position) {
    if (lines.ones().contains(value)) {
      return emitter.constant(Lane.BOOL, 1);
    }
    Value start = value.runStart();
    return start != null
        ? load(value, emitter.apply(Op.ADD, List.of(local(start), position)))
        : switch (value.node()) {
          case Node.Index _ -> position;
          case Node.State state -> emitter.copy(state(group.slotOf(state)));
          case Node.Gather gather -> load(value, local(gather.position()));
          case Node.Apply(Op op, List<Value> operands) ->
              emitter.apply(op, operands.stream().map(this::local).toList());
          default -> throw new IllegalStateException(value + " is no plain value");
        };
  }

  private Local load(Value value, Local position) {
    code.aload(SOURCES)
        .constant(group.sources.indexOf(value.source()))
        .op(AALOAD)
        .iload(position.slot())
        .op(I2L);
    code.callVirtual(Type.getType(Window.class), "get", LONG_TYPE, LONG_TYPE).decode(value.lane());
    return emitter.pop(value.lane());
  }

  private void store(int line, long offset, Local value) {
    MemoryCode.store(
        code,
        value.lane() == Lane.BOOL ? Lane.I32 : value.lane(),
        () -> code.load(Lane.I64, line).constant(offset).op(LADD),
        () -> code.load(value.lane(), value.slot()));
  }

  private Local state(int slot) {
    return Objects.requireNonNull(states.get(slot));
  }

  private Local local(Value value) {
    return Objects.requireNonNull(locals.get(value));
  }
}
