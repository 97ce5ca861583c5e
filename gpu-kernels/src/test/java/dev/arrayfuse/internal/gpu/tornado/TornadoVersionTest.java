package dev.arrayfuse.internal.gpu.tornado;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.hof.backend.DeviceException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TornadoVersionTest {
  @ParameterizedTest
  @ValueSource(strings = {"5.1.0-jdk25", "5.20.0", "6.0.0", "of no stated version"})
  void anotherReleaseIsNamedBesideTheOneThatIsNeeded(String version) {
    String message =
        assertThrows(DeviceException.class, () -> TornadoDevices.checkVersion(version))
            .getMessage();
    assertTrue(message.contains(version + ", but ArrayFuse needs 5.2.x"), message);
  }

  @Test
  void aPatchIsTaken() {
    assertDoesNotThrow(() -> TornadoDevices.checkVersion("5.2.3-jdk25"));
  }
}
