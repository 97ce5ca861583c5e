package dev.arrayfuse.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorsTest extends ShellTestBase {
  /// `RUN` stands for a run over a good file.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          run --input ~/none.arrow --select id        | 1 | PATH_NOT_FOUND       | none.arrow
          run --input ~/junk.arrow --select id        | 1 | FAILED_READ_FILE     | junk.arrow
          RUN --select 1/(id-2)                       | 1 | DIVIDE_BY_ZERO       | row 1
          RUN --select-file ~/none.sql                | 1 | PATH_NOT_FOUND       | none.sql
          RUN --select id --output ~/none/out.arrow   | 1 | PATH_NOT_FOUND       | folder
          schema ~/none                               | 1 | PATH_NOT_FOUND       | none
          run --input ~/none.arrow --select 1+        | 2 | PARSE_SYNTAX_ERROR   | ^
          RUN --select @~/in.jsonl                    | 2 | PARSE_SYNTAX_ERROR   | @
          RUN --select idd                            | 2 | UNRESOLVED_COLUMN.WITH_SUGGESTION | id
          RUN --select id --where id                  | 2 | DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN | BIGINT
          RUN --select :k                             | 2 | UNBOUND_SQL_PARAMETER | --param
          RUN --select :k --param k=1/0               | 2 | DIVIDE_BY_ZERO       | zero
          RUN --select :k --param k                   | 2 | INVALID_USAGE        | NAME=EXPR
          RUN --select :k --param k=1 --param k=2     | 2 | INVALID_USAGE        | twice
          RUN --select id --where true --where false  | 2 | INVALID_USAGE        | AND
          RUN --select id --schema id·INT<            | 2 | PARSE_SYNTAX_ERROR   | ^
          RUN --select id --schema id·VARIANT         | 2 | UNSUPPORTED_DATATYPE | VARIANT
          RUN --select id --time-zone Mars            | 2 | INVALID_TIMEZONE     | Mars
          RUN --select id --workers 0                 | 2 | INVALID_USAGE        | at least 1
          RUN --select id --limit -1                  | 2 | INVALID_USAGE        | at least 0
          RUN --select id --backend tpu               | 2 | INVALID_USAGE        | tpu
          RUN --select id --output ~/out.csv          | 2 | INVALID_OUTPUT_OPTION | out.csv
          RUN --select id,id --format jsonl           | 2 | COLUMN_ALREADY_EXISTS | id
          RUN --select id --rejects -                 | 2 | INVALID_USAGE        | both
          RUN --select id --input -                   | 2 | INVALID_USAGE        | combined
          RUN --select id + 1                         | 2 | INVALID_USAGE        | quotes
          RUN --select id --outptu x                  | 2 | INVALID_USAGE        | --output
          RUN --select                                | 2 | INVALID_USAGE        | needs a value
          RUN                                         | 2 | INVALID_USAGE        | --select
          run --select id                             | 2 | INVALID_USAGE        | --input
          explain --select id                         | 2 | INVALID_USAGE        | --schema
          explian                                     | 2 | INVALID_USAGE        | explain
          parity --backend reference                  | 2 | INVALID_USAGE        | reference
          parity --select id                          | 2 | INVALID_USAGE        | --input
          parity --expressions 5 --projection 1       | 2 | INVALID_USAGE        | the last is 0
          parity --input ~/in.jsonl --select idd      | 2 | UNRESOLVED_COLUMN.WITH_SUGGESTION | id
          """)
  void givesOneMessageAndAStatus(String line, int status, String condition, String words)
      throws IOException {
    Files.write(folder.resolve("junk.arrow"), new byte[] {1, 2, 3, 4, 5, 6, 7, 8, 9});
    Shell.Result result = shell.line(line.replace("RUN", "run --input ~/in.jsonl"));
    result.assertFailed(status, condition, words);
    assertEquals(0, result.bytes().length);
  }

  @ParameterizedTest
  @ValueSource(strings = {"arrow", "arrows", "parquet", "jsonl"})
  void namesATruncatedFile(String format) throws IOException {
    byte[] whole = shell.line("run --input ~/in.jsonl --select * --format " + format).bytes();
    Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length - 20));
    shell
        .line("run --input ~/cut --select *")
        .assertFailed(
            1, format.equals("jsonl") ? "MALFORMED_RECORD_IN_PARSING" : "FAILED_READ_FILE", "/cut");
  }

  @Test
  void listsTheCommandsWhenNoneIsNamed() {
    shell.run().assertFailed(2, "INVALID_USAGE", "devices");
  }
}
