package dev.arrayfuse.internal.expr;

/// Lets an interrupt stop long work. Any loop whose length the size of its input does not bound
/// calls [#check].
public final class Interrupts {
  /// It is no [SqlException], which would pass for the failure of a row or of a constant.
  public static final class Stopped extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Stopped() {
      super("The thread was interrupted.");
    }
  }

  private Interrupts() {}

  /// Throws [Stopped] if the thread was interrupted, and leaves it so. It costs one load.
  public static void check() {
    if (Thread.currentThread().isInterrupted()) {
      throw new Stopped();
    }
  }
}
