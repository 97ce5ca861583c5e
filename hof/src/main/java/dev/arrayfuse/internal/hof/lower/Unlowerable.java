package dev.arrayfuse.internal.hof.lower;

/// Ends the lowering of one output that has no form in the kernel IR. The message becomes its
/// fallback's reason.
final class Unlowerable extends RuntimeException {
  private static final long serialVersionUID = 1;

  Unlowerable(String reason) {
    super(reason, null, false, false);
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
