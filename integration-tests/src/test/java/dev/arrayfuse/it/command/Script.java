package dev.arrayfuse.it.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/// What a Bash script printed. In it, `$ROOT` is the checkout.
public record Script(int status, String out, String err) {
  public static final Path ROOT = Path.of(System.getProperty("arrayfuse.root")).normalize();

  /// Runs under the C locale, with none of the caller's settings for Java. The script goes through
  /// a file, which keeps its non-ASCII text whatever this JVM's own locale is.
  public static Script run(Path folder, String text) throws IOException, InterruptedException {
    Path script = Files.writeString(folder.resolve(".script"), "set -u -o pipefail\n" + text);
    Path out = folder.resolve(".out");
    Path err = folder.resolve(".err");
    ProcessBuilder builder =
        new ProcessBuilder("bash", script.toString())
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    Map<String, String> environment = builder.environment();
    environment.keySet().removeIf(name -> name.contains("JAVA_"));
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put("LC_ALL", "C");
    environment.put("ROOT", ROOT.toString());
    Process process = builder.start();
    process.getOutputStream().close();
    if (!process.waitFor(3, TimeUnit.MINUTES)) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      fail("The script did not end:\n" + text);
    }
    return new Script(process.exitValue(), Files.readString(out), Files.readString(err));
  }

  /// The script must have succeeded.
  public Script assertPrinted(String expected) {
    assertEquals(expected, out, err);
    assertEquals(0, status, err);
    return this;
  }
}
