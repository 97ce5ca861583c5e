package dev.arrayfuse.internal.cli;

import java.time.Duration;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One line on standard error that is redrawn during a long run, if that is a terminal. It has its
/// own thread, so it moves even while the run waits for input.
final class Progress implements AutoCloseable {
  private static final Duration DELAY = Duration.ofSeconds(1);
  private static final Duration PERIOD = Duration.ofMillis(250);
  private static final String ERASE_LINE = "\r\033[K";

  /// A line that wrapped on a narrow terminal could not be erased.
  private static final String WRAP_OFF = "\033[?7l";

  private static final String WRAP_ON = "\033[?7h";

  private record Phase(long start, Supplier<OptionalDouble> fraction) {}

  private final Console console;
  private final String unit;
  private final long start = System.nanoTime();
  private final AtomicLong done = new AtomicLong();
  private final Thread painter = Thread.ofPlatform().daemon().unstarted(this::paint);
  private volatile @Nullable Phase counting;
  private volatile boolean sharesOutput;
  private boolean drawn;
  private boolean closed;

  private Progress(Console console, String unit) {
    this.console = console;
    this.unit = unit;
  }

  /// @param unit what is counted, in the singular
  static Progress start(Console console, String unit) {
    Progress progress = new Progress(console, unit);
    progress.painter.start();
    return progress;
  }

  /// Starts the counting.
  ///
  /// @param fraction how much is done, from 0 to 1, if that is known; called on another thread
  void follow(Supplier<OptionalDouble> fraction) {
    counting = new Phase(System.nanoTime(), fraction);
  }

  /// Rows are about to go to standard output. If that is a terminal, they are the progress.
  synchronized void yieldToOutput() {
    sharesOutput = true;
    erase();
  }

  void add(long count) {
    done.addAndGet(count);
  }

  long done() {
    return done.get();
  }

  double seconds() {
    return secondsSince(start);
  }

  private static double secondsSince(long time) {
    return (System.nanoTime() - time) / 1e9;
  }

  private void paint() {
    try {
      Thread.sleep(DELAY);
      if (!console.isTerminal().test(Console.ERR) || "dumb".equals(System.getenv("TERM"))) {
        return;
      }
      boolean outputIsTerminal = console.isTerminal().test(Console.OUT);
      while (draw(outputIsTerminal)) {
        Thread.sleep(PERIOD);
      }
    } catch (InterruptedException _) {
      // The run is over.
    }
  }

  private synchronized boolean draw(boolean outputIsTerminal) {
    if (closed || (sharesOutput && outputIsTerminal)) {
      return false;
    }
    Phase phase = counting;
    String line =
        phase == null
            ? "Opening the input, " + Figures.time(seconds())
            : line(done(), unit, secondsSince(phase.start()), phase.fraction().get());
    console.err().print(ERASE_LINE + WRAP_OFF + line + WRAP_ON);
    console.err().flush();
    drawn = true;
    return true;
  }

  static String line(long done, String unit, double seconds, OptionalDouble fraction) {
    String counts =
        "%s, %s %ss/s".formatted(Figures.count(done, unit), Figures.rounded(done / seconds), unit);
    double part = fraction.orElse(0);
    return part > 0
        ? "%s%%: %s, %s left"
            .formatted(
                (int) (part * 100), counts, Figures.time(Math.max(1, seconds / part - seconds)))
        : counts + ", " + Figures.time(seconds) + " so far";
  }

  private void erase() {
    if (drawn) {
      console.err().print(ERASE_LINE);
      console.err().flush();
      drawn = false;
    }
  }

  /// Erases the line for good. The counts stay.
  @Override
  public synchronized void close() {
    closed = true;
    painter.interrupt();
    erase();
  }
}
