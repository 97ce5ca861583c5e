package dev.arrayfuse.it.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/// When `./arrayfuse` builds, in a small checkout whose Maven is a script that counts its runs.
@EnabledOnOs(OS.LINUX)
class RootScriptIT {
  private static final String CHECKOUT =
      """
      mkdir -p repo/cli/src/main tools && touch repo/pom.xml builds
      cp "$ROOT/arrayfuse" repo && cp -r "$ROOT/cli/src/main/dist" repo/cli/src/main
      ln -s ../repo/arrayfuse tools/arrayfuse
      cat > tools/mvn <<'END'
      #!/bin/sh
      echo build | tee -a ../builds && cat && sleep 0.1
      [ ! -e cli/src/main/broken ] || { echo '[ERROR] it is broken'; exit 1; }
      mkdir -p cli/target/arrayfuse && cd cli/target/arrayfuse && mkdir bin lib libexec
      touch lib/arrayfuse-cli.jar
      printf '#!/bin/sh\\necho "$1" "$(cat)"' > bin/arrayfuse && chmod +x bin/arrayfuse
      touch libexec/built && sleep 0.1
      END
      chmod +x tools/mvn && PATH=$PWD/tools:$PATH
      builds() { arrayfuse x > /dev/null; wc -l < builds; }
      """;

  @TempDir Path folder;

  @Test
  void buildsOnceForAPipeAndLeavesItsStreamsAlone() throws Exception {
    Script result =
        Script.run(folder, CHECKOUT + "echo data | arrayfuse 'a b' | arrayfuse c; builds")
            .assertPrinted("c a b data\n1\n");
    assertEquals("Building ArrayFuse...\n", result.err());
  }

  @Test
  void buildsAgainWhenASourceChanges() throws Exception {
    Script.run(
            folder,
            CHECKOUT
                + """
                builds; builds
                touch repo/cli/src/main/New.java; builds
                rm repo/cli/src/main/New.java; builds
                """)
        .assertPrinted("1\n1\n2\n3\n");
  }

  @Test
  void takesWhatMavenReallyBuiltAsUpToDate() throws Exception {
    Script result =
        Script.run(
            folder,
            """
            mkdir -p repo/cli/target tools && cp -a "$ROOT/arrayfuse" "$ROOT/pom.xml" repo
            cp -a "$ROOT/cli/src" "$ROOT/cli/pom.xml" repo/cli
            ln -s "$ROOT/cli/target/arrayfuse" repo/cli/target/arrayfuse
            ln -s /bin/false tools/mvn && PATH=$PWD/tools:$PATH
            repo/arrayfuse --version
            rm repo/cli/target/arrayfuse tools/mvn
            """);
    assertEquals("", result.err());
    assertTrue(result.out().startsWith("arrayfuse "), result.out());
  }

  @Test
  void reportsAFailedBuild() throws Exception {
    Script result = Script.run(folder, CHECKOUT + "touch repo/cli/src/main/broken; arrayfuse x");
    assertEquals(1, result.status());
    assertTrue(result.err().matches("(?s).*\n\\[BUILD_FAILED] .*it is broken\n"), result.err());
  }
}
