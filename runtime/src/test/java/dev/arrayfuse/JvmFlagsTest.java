package dev.arrayfuse;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledForJreRange(min = JRE.JAVA_25, disabledReason = "JDK 21 has few of these flags")
class JvmFlagsTest {
  private static final String OPENS = "--add-opens=java.base/java.nio=ALL-UNNAMED";

  @ParameterizedTest
  @CsvSource({
    "-Xshare:auto, " + OPENS,
    OPENS + " --sun-misc-unsafe-memory-access=deny, --sun-misc-unsafe-memory-access=allow",
    OPENS + " --illegal-native-access=deny, --enable-native-access=ALL-UNNAMED"
  })
  void aMissingFlagIsNamed(String flags, String missing) throws Exception {
    String output = compileWith(flags);
    assertTrue(output.contains("[MISSING_JVM_FLAG] Start java with " + missing), output);
  }

  @Test
  void soIsOneThatOnlySilencesTheJdk() throws Exception {
    String output = compileWith(OPENS);
    assertTrue(output.contains("Start Java with --sun-misc-unsafe-memory-access=allow"), output);
    assertFalse(output.contains("MISSING_JVM_FLAG"), output);
  }

  private static String compileWith(String flags) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(flags.split(" ", -1)));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Compile.class.getName()));
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    process.waitFor();
    return output;
  }

  static final class Compile {
    private Compile() {}

    public static void main(String[] arguments) {
      Schema schema = new Schema(List.of(Field.nullable("n", new ArrowType.Int(32, true))));
      Projector.compile(schema, List.of("n + 1"), Options.defaults()).close();
    }
  }
}
