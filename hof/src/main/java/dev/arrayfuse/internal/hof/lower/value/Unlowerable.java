package dev.arrayfuse.internal.hof.lower.value;

/// Ends the lowering of one output that has no form in the kernel IR. The message becomes its
/// fallback's reason.
public final class Unlowerable extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Unlowerable(String reason) {
    super(reason, null, false, false);
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
