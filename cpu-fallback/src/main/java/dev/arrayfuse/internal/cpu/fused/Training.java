package dev.arrayfuse.internal.cpu.fused;

import java.util.List;

/// Gives the loops of one place in a program as much time to get fast as the slower way there has
/// taken.
public final class Training {
  /// Less data than this would not repay even the planning.
  public static final long HOT_POSITIONS = 1 << 18;

  private static final long SPELL_NANOS = 500_000;

  /// A loop that stays slow may only be waiting for a busy compiler, so it is never given up.
  private static final int STUBBORN_SHARE = 100;

  private static final int QUESTIONS_BETWEEN_DOUBTS = 256;

  private long earnedNanos;
  private long questions;

  /// Now and then it times them again: the JVM throws a loop's code away when data takes a way that
  /// it left out, and a busy compiler may take seconds to replace it.
  public boolean areFast(List<Trainee> trainees) {
    boolean doubts = ++questions % QUESTIONS_BETWEEN_DOUBTS == 0;
    for (int i = 0; i < trainees.size(); i++) {
      if (doubts) {
        trainees.get(i).examine();
      }
      if (!trainees.get(i).isFast()) {
        return false;
      }
    }
    return true;
  }

  /// Runs the slower way, and then the loops if they have earned it. They share the time, so that
  /// one is trained while another waits for the JIT compiler.
  public void meanwhile(Runnable slower, List<Trainee> trainees) {
    long start = System.nanoTime();
    slower.run();
    long middle = System.nanoTime();
    earnedNanos +=
        (middle - start) / (trainees.stream().anyMatch(Trainee::isStubborn) ? STUBBORN_SHARE : 1);
    if (earnedNanos > SPELL_NANOS) {
      long share = earnedNanos / trainees.size();
      trainees.forEach(trainee -> trainee.train(share));
      earnedNanos = Math.min(0, earnedNanos - (System.nanoTime() - middle));
    }
  }
}
