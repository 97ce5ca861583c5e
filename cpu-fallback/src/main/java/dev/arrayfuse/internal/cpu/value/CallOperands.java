package dev.arrayfuse.internal.cpu.value;

import dev.arrayfuse.internal.columnar.memory.Native;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.text.NativeText;
import dev.arrayfuse.internal.cpu.text.NativeTextList;
import dev.arrayfuse.internal.expr.TextList;
import dev.arrayfuse.internal.expr.TextView;
import dev.arrayfuse.internal.hof.ir.Lane;
import dev.arrayfuse.internal.hof.ir.Routine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Hands the values of registers to a routine, a position at a time. One that is the same for the
/// whole tile is handed over once.
final class CallOperands {
  /// The arguments, as [dev.arrayfuse.internal.cpu.scalar.ScalarMethod] takes them.
  final long[] bits;

  final @Nullable Object[] objects;

  private final List<TextOperand> texts = new ArrayList<>();
  private final List<Operand> others = new ArrayList<>();

  /// Those that vary within the current tile come first.
  private final TextOperand[] varyingTexts;

  private final Operand[] varyingOthers;
  private int textCount;
  private int otherCount;

  /// @param registers one for each argument, but an address and a length for a string
  CallOperands(Routine routine, List<Register> registers) {
    List<Class<?>> types = routine.parameters();
    bits = new long[types.size()];
    objects = new Object[types.size()];
    Iterator<Register> next = registers.iterator();
    for (int slot = 0; slot < types.size(); slot++) {
      Class<?> type = types.get(slot);
      if (type == TextView[].class) {
        @Nullable TextView[] all = new TextView[registers.size() / 2];
        objects[slot] = all;
        for (int i = 0; i < all.length; i++) {
          texts.add(new TextOperand(all, i, next.next(), next.next()));
        }
      } else if (type == TextView.class) {
        texts.add(new TextOperand(objects, slot, next.next(), next.next()));
      } else {
        others.add(
            new Operand(slot, next.next(), type == TextList.class ? new NativeTextList() : null));
      }
    }
    varyingTexts = new TextOperand[texts.size()];
    varyingOthers = new Operand[others.size()];
  }

  /// Starts on a tile.
  void open() {
    textCount = 0;
    otherCount = 0;
    for (TextOperand text : texts) {
      if (text.open()) {
        varyingTexts[textCount++] = text;
      }
    }
    for (Operand other : others) {
      if (other.register().isUniform()) {
        take(other, 0);
      } else {
        varyingOthers[otherCount++] = other;
      }
    }
  }

  void moveTo(int position) {
    if (textCount == 1 && otherCount == 0) {
      varyingTexts[0].moveTo(position);
      return;
    }
    for (int i = 0; i < textCount; i++) {
      varyingTexts[i].moveTo(position);
    }
    for (int i = 0; i < otherCount; i++) {
      take(varyingOthers[i], position);
    }
  }

  /// Lets go of the objects.
  void close() {
    if (!others.isEmpty()) {
      Arrays.fill(objects, null);
    }
  }

  private void take(Operand operand, int position) {
    Register register = operand.register();
    if (register.lane == Lane.REF) {
      objects[operand.slot()] = register.object(position);
    } else if (operand.list() == null) {
      bits[operand.slot()] = register.get(position);
    } else {
      long address = register.get(position);
      objects[operand.slot()] = address == 0 ? null : operand.list().moveTo(address);
    }
  }

  /// @param list the view, if the register has the addresses of lists of strings
  private record Operand(int slot, Register register, @Nullable NativeTextList list) {}

  private static final class TextOperand {
    private final NativeText view = new NativeText();
    private final @Nullable Object[] slots;
    private final int slot;
    private final Register address;
    private final Register length;
    private long addresses;
    private long lengths;

    TextOperand(@Nullable Object[] slots, int slot, Register address, Register length) {
      this.slots = slots;
      this.slot = slot;
      this.address = address;
      this.length = length;
    }

    /// Returns whether it varies.
    boolean open() {
      slots[slot] = view;
      if (address.isUniform() && length.isUniform()) {
        view.moveTo(address.operand(), (int) length.operand());
        slots[slot] = view.length() < 0 ? null : view;
        return false;
      }
      addresses = address.dense();
      lengths = length.dense();
      return true;
    }

    void moveTo(int position) {
      int count = Native.getInt(Native.bounded(lengths + 4L * position));
      if ((count | view.length()) < 0) {
        slots[slot] = count < 0 ? null : view;
      }
      view.moveTo(Native.getLong(Native.bounded(addresses + 8L * position)), count);
    }
  }
}
