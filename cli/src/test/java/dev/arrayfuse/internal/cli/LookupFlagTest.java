package dev.arrayfuse.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LookupFlagTest extends ShellTestBase {
  private static final String PEOPLE =
      """
      {"id":1,"name":"Ann","age":30}
      {"id":3,"name":"Bo","age":40}
      {"id":1,"name":"Cy"}
      """;
  private static final String FLAGS = "--input ~/in.jsonl --lookup p=~/people.jsonl --select ";

  @BeforeEach
  void writeTable() throws IOException {
    shell.write("people.jsonl", PEOPLE);
  }

  @Test
  void moreThanTwoColumnsGiveStructs() {
    assertEquals(
        "{'name':['Ann','Cy'],'age':30} {'name':[],'age':null} {'name':['Bo'],'age':40}",
        shell.rows(
            "--lookup p=~/people.jsonl --select "
                + "lookup_all('p',id).name`name`,lookup('p',id).age`age`"));
  }

  @Test
  void partitionFoldersAreReadInTheSessionsZone() throws IOException {
    shell.write("visits/at=2024-01-01 09%3A00%3A00/part.jsonl", "{\"id\":1}\n");
    assertEquals(
        "{'at':'2024-01-01T00:00:00Z'}",
        shell.rows(
            "--time-zone Asia/Tokyo --lookup v=~/visits --limit 1 --select lookup('v',id)`at`"));
  }

  @Test
  void explainAndParityTakeIt() {
    String plan = shell.line("explain " + FLAGS + "transform(a,x->lookup('p',x))").out();
    assertTrue(plan.contains("Lookup table p: 3 rows, 2 keys of BIGINT"), plan);
    assertTrue(plan.contains("probing a hash table"), plan);
    assertEquals(0, shell.line("parity --backend cpu " + FLAGS + "lookup_all('p',id)").status());
  }

  @Test
  void theTableIsNotOverwritten() throws IOException {
    shell
        .line("run " + FLAGS + "id --output ~/people.jsonl")
        .assertFailed(2, "UNSUPPORTED_OVERWRITE.PATH", "--lookup");
    assertEquals(PEOPLE, shell.read("people.jsonl"));
  }

  @Test
  void aBadFlagOrTableIsNamed() throws IOException {
    shell.write("keys.jsonl", "{\"id\":1}\n");
    String run = "run " + FLAGS + "id --lookup ";
    shell.line(run + "q=~/keys.jsonl").assertFailed(1, "INVALID_LOOKUP", "keys.jsonl");
    shell.line(run + "q=~/none.jsonl").assertFailed(1, "PATH_NOT_FOUND", "none.jsonl");
    shell.line(run + "p=~/keys.jsonl").assertFailed(2, "INVALID_USAGE", "twice");
    shell.line(run + "keys.jsonl").assertFailed(2, "INVALID_USAGE", "NAME=FILE");
    shell.line("run " + FLAGS + "lookup('q',id)").assertFailed(2, "UNRESOLVED_LOOKUP", "`q`");
  }
}
