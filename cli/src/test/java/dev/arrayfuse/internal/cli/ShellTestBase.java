package dev.arrayfuse.internal.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

abstract class ShellTestBase {
  @TempDir Path folder;
  Shell shell;

  @BeforeEach
  void openShell() throws IOException {
    shell = new Shell(folder);
  }
}
