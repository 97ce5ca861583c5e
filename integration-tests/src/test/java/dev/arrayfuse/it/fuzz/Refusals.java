package dev.arrayfuse.it.fuzz;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.regex.Pattern;

final class Refusals {
  private static final Pattern CONDITION = Pattern.compile("[A-Z_][A-Z0-9_.]+");
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n]]");

  private Refusals() {}

  /// It has a name, and a message that is safe to print.
  static void assertClear(String condition, Exception refusal) {
    String message = refusal.getMessage();
    assertTrue(CONDITION.matcher(condition).matches(), condition);
    assertFalse(message.isBlank(), condition);
    assertFalse(CONTROL.matcher(message).find(), message);
  }
}
