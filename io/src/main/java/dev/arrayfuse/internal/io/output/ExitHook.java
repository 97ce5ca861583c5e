package dev.arrayfuse.internal.io.output;

/// Work that is done if the JVM is told to stop before this is closed.
final class ExitHook implements AutoCloseable {
  private final Thread thread;

  ExitHook(Runnable work) {
    this.thread = new Thread(work, "arrayfuse-output-cleaner");
    Runtime.getRuntime().addShutdownHook(thread);
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(thread);
    } catch (IllegalStateException _) {
      // The JVM is stopping and runs the hook anyway.
    }
  }
}
