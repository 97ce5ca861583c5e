package dev.arrayfuse.internal.perf.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.arrayfuse.ArrayFuseException;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

@DisabledOnOs(OS.WINDOWS)
class DialogueTest {
  @Test
  void passesOverWarningsAndSaysWhyTheProcessStopped() throws IOException {
    String script =
        "read words; echo warning; echo \"reply $words\"; read words; echo no >&2; echo heap";
    try (Dialogue dialogue = new Dialogue("It", new ProcessBuilder("sh", "-c", script))) {
      assertEquals("a+b c%0Ad", dialogue.ask("a b", "c\nd"));
      assertEquals(
          "[PEER_FAILED] It failed:\nno\nheap",
          assertThrows(ArrayFuseException.class, () -> dialogue.ask("more")).getMessage());
    }
  }
}
