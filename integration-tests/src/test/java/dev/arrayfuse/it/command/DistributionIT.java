package dev.arrayfuse.it.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/// The distribution, copied to a folder with a space in its name and run through a link.
@EnabledOnOs(OS.LINUX)
class DistributionIT {
  @TempDir static Path installed;
  @TempDir Path folder;

  @BeforeAll
  static void install() throws Exception {
    Script.run(
            installed,
            """
            cp -a "$ROOT/cli/target/arrayfuse" 'moved here'
            mkdir bin && ln -s '../moved here/bin/arrayfuse' bin/arrayfuse
            """)
        .assertPrinted("");
  }

  private Script run(String text) throws Exception {
    return Script.run(
        folder,
        """
        PATH='%s/bin':$PATH
        cp "$ROOT/examples/readings.jsonl" in.jsonl
        endless() { yes '{"id":1}' || true; }
        """
                .formatted(installed)
            + text);
  }

  @Test
  void keepsNonAsciiTextUnderTheCLocaleAndPrintsOnlySummaries() throws Exception {
    Script result =
        run("""
            echo '{"größe":[1,2]}' > 数.jsonl
            arrayfuse run --input 数.jsonl --select 'transform(größe, x -> -x) AS é' --output - |
              arrayfuse run --input - --select '*' --output é.jsonl
            cat é.jsonl
            """)
            .assertPrinted("{\"é\":[-1,-2]}\n");
    assertLinesMatch(
        List.of("Wrote 1 row to standard output; .*", "Wrote 1 row to é.jsonl; .*"),
        result.err().lines().sorted().toList());
  }

  @Test
  void namesATemporaryFolderThatTheCodecsCannotLoadFrom() throws Exception {
    Script result =
        run(
            """
            for codec in snappy zstd; do
              JAVA_OPTS=-Djava.io.tmpdir=in.jsonl/tmp arrayfuse run --input in.jsonl --select '*' \\
                --output out.parquet --compression $codec
            done
            """);
    String refusal = ".FAILED_WRITE_FILE. Cannot write out.parquet: %s's .* folder in.jsonl/tmp.*";
    assertLinesMatch(
        List.of(refusal.formatted("Snappy"), refusal.formatted("Zstandard")),
        result.err().lines().filter(line -> !line.startsWith("WARNING: java.io.tmpdir")).toList());
  }

  @Test
  void hasSimdAndShowsKernelsWithNoDevice() throws Exception {
    Script result =
        run(
            """
            mkdir drivers && export OCL_ICD_VENDORS=$PWD/drivers
            unset OCL_ICD_FILENAMES TORNADOVM_HOME
            arrayfuse explain --input in.jsonl --select 'transform(readings, x -> -x)' --kernels
            arrayfuse devices
            """);
    assertEquals("", result.err());
    for (String part : List.of("-bit SIMD", "__kernel", "There is no device", "pocl-opencl-icd")) {
      assertTrue(result.out().contains(part), part);
    }
  }

  @Test
  void exitsAsTheContractSays() throws Exception {
    Script result =
        run("""
            arrayfuse run --input none.arrow --select id; echo $?
            arrayfuse run --input in.jsonl --select 'id +'; echo $?
            arrayfuse run --input in.jsonl --select 'transform(readings, x -> 1 / x)'; echo $?
            arrayfuse run --input in.jsonl --select id --format jsonl >> in.jsonl; echo $?
            arrayfuse run --input - --select id --output in.jsonl < in.jsonl; echo $?
            """)
            .assertPrinted("1\n2\n1\n2\n2\n");
    assertLinesMatch(
        List.of(
            "\\[PATH_NOT_FOUND] .*",
            "\\[PARSE_SYNTAX_ERROR] .*",
            "\\[DIVIDE_BY_ZERO] .*",
            "\\[UNSUPPORTED_OVERWRITE.PATH] .*",
            "\\[UNSUPPORTED_OVERWRITE.PATH] .*"),
        result.err().lines().filter(line -> line.matches("\\[.*|\tat .*")).toList());
  }

  @Test
  void passesOnJavaOptions() throws Exception {
    Script result = run("JAVA_OPTS='-XX:+UseParallelGC -showversion' arrayfuse --version");
    assertTrue(result.out().matches("arrayfuse \\d+\\.\\d+\\.\\d+.*\n"), result.out());
    assertTrue(result.err().contains("Runtime Environment"), result.err());
  }

  @Test
  void startsFromItsClassArchive() throws Exception {
    run("""
        unset TORNADOVM_HOME
        JAVA_OPTS=-Xlog:class+load:file=classes arrayfuse run --input in.jsonl --select id > /dev/null
        grep -c 'cli.RunVerb source: shared objects file' classes
        """)
        .assertPrinted("1\n");
  }

  @Test
  void endsQuietlyWhenThePipeCloses() throws Exception {
    Script result =
        run("endless | arrayfuse run --input - --schema 'id INT' --select id --format jsonl | head -1")
            .assertPrinted("{\"id\":1}\n");
    assertEquals("", result.err());
  }

  /// A background job ignores the signal, and so does all of a build that was started as one. Bash
  /// cannot undo what it inherited; Perl can.
  @Test
  void controlCLeavesTheOldFiles() throws Exception {
    run("""
        mkdir out && echo old | tee out/good.arrow > out/bad.jsonl
        perl -e '$SIG{INT} = "DEFAULT"; exec @ARGV' \\
          arrayfuse run --input <(endless) --schema 'id INT' --select id --where 'id > 1' \\
          --output out/good.arrow --rejects out/bad.jsonl &
        while [ "$(ls -A out | wc -l)" -lt 4 ] && kill -0 $!; do sleep 0.1; done
        kill -INT $!
        wait $!; echo $?
        ls -A out; cat out/*
        """)
        .assertPrinted("130\nbad.jsonl\ngood.arrow\nold\nold\n");
  }
}
