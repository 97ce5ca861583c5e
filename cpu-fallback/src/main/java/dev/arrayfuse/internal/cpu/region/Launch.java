package dev.arrayfuse.internal.cpu.region;

import dev.arrayfuse.internal.cpu.fused.Trainee;
import dev.arrayfuse.internal.cpu.instruction.Frame;
import dev.arrayfuse.internal.cpu.instruction.Register;
import dev.arrayfuse.internal.cpu.sink.Outlet;
import java.util.List;

/// Binds one generated loop to a region's registers and sinks.
final class Launch {
  final Trainee trainee;

  private final Frame frame;
  private final Register[] inputs;
  private final Outlet[] outlets;
  private final Register[] ahead;
  private final long[] slots;

  Launch(
      Frame frame,
      Trainee trainee,
      List<Register> inputs,
      List<Outlet> outlets,
      List<Register> ahead) {
    this.frame = frame;
    this.trainee = trainee;
    this.inputs = inputs.toArray(Register[]::new);
    this.outlets = outlets.toArray(Outlet[]::new);
    this.ahead = ahead.toArray(Register[]::new);
    slots = new long[inputs.size() + outlets.size() + ahead.size()];
  }

  void run() {
    int slot = 0;
    for (Register input : inputs) {
      slots[slot++] = input.dense();
    }
    for (Outlet outlet : outlets) {
      slots[slot++] = outlet.open();
    }
    for (Register input : ahead) {
      slots[slot++] = input.ahead != 0 ? input.ahead : input.dense();
    }
    trainee.loop().run(slots, frame.tile);
    frame.generatedLoops++;
    for (int i = 0; i < outlets.length; i++) {
      outlets[i].close(slots[inputs.length + i]);
    }
  }
}
