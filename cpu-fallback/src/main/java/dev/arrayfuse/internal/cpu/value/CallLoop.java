package dev.arrayfuse.internal.cpu.value;

/// Calls one routine at each position of a tile. It is generated, so that the JIT compiler inlines
/// the routine.
public interface CallLoop {
  void run(Invoke site, CallOperand[] operands, int size);
}
