package dev.arrayfuse.internal.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Whole jobs over text files.
class PipelineTest extends ShellTestBase {
  private String rowsOf(String file, String select) {
    return Shell.compact(
        shell.line("run --format jsonl --input ~/" + file + " --select " + select).out());
  }

  @Test
  void pricesOrderLinesFromACsvIntoPartitions() throws IOException {
    shell.write("prices.csv", "SKU;Price\r\n007;1,5\r\n010;20\r\n");
    shell.write(
        "orders.jsonl",
        """
        {"id":1,"land":"fr","items":[{"sku":"007","qty":2},{"sku":"7","qty":1}]}
        {"id":2,"land":"de","items":[{"sku":"010","qty":3},{"sku":"007","qty":0}]}
        """);
    shell
        .line(
            "run --input ~/orders.jsonl --lookup prices=~/prices.csv --select id,land --where qty>0 --select "
                + "inline(transform(items,i->(i.qty,i.qty*lookup('prices',i.sku)·AS·amount))) --output ~/a/b --partition-by land")
        .out();
    assertEquals(
        "{'id':2,'amount':60.0,'land':'de'} {'id':1,'amount':3.0,'land':'fr'} {'id':1,'amount':null,'land':'fr'}",
        rowsOf("a/b", "id,amount,land"));
  }

  @Test
  void rejectsTakeUnparsedRecordsBesideFailedRows() throws IOException {
    shell.write("dirty.jsonl", "{\"n\":2}\n{\"n\":\n{\"n\":0}\n{\"n\":1}\n");
    Shell.Result run =
        shell.line(
            "run --input ~/dirty.jsonl --select 2·DIV·n·AS·q --output ~/out.arrow --rejects ~/bad.parquet");
    assertTrue(run.err().contains("2 rejected rows"), run.err());
    assertEquals("{'q':1} {'q':2}", rowsOf("out.arrow", "q"));
    assertEquals(
        "{'n':null,'_error_condition':'MALFORMED_RECORD_IN_PARSING','_error_line':2,'size':5,'named':true}"
            + " {'n':0,'_error_condition':'DIVIDE_BY_ZERO','_error_line':null,'size':null,'named':null}",
        rowsOf(
                "bad.parquet",
                "n,_error_condition,_error_line,length(_error_record)size,endswith(_error_file,'dirty.jsonl')named --where _error_line=2")
            + " "
            + rowsOf(
                "bad.parquet",
                "n,_error_condition,_error_line,length(_error_record)size,endswith(_error_file,'dirty.jsonl')named --where n=0"));
  }

  /// Output to a file starts on a guess of the schema, and standard output never does.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {"n":0.5}            | n * 9223372036854775807 AS v
      {"n":1,"late":true}  | late
      {"n":1,"late":true}  | *
      {"n":"x"}            | typeof(n) AS v
      """)
  void aTypeThatChangesLateGivesTheSameRows(String last, String select) throws IOException {
    shell.write("late.jsonl", "{\"n\":2}\n".repeat(120_000) + last);
    String run = "run --input ~/late.jsonl --select " + select.replace(' ', '·');
    shell.line(run + " --output ~/out.jsonl").out();
    assertEquals(shell.line(run + " --format jsonl").out(), shell.read("out.jsonl"));
  }
}
