package dev.arrayfuse.internal.expr;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DiagnosticsTest {
  @Test
  void showsTheLineACaretAndAHint() {
    assertEquals(
        """
        No column or lambda parameter is named `rte`.
          transform(a, x -> x * rte)
                                ^^^
        Hint: did you mean `rate`?\
        """,
        Sql.compileError("transform(a, x -> x * rte)").getMessage());
  }

  @Test
  void numbersTheLineOfALongerText() {
    assertEquals(List.of("  2 |  + rte", "         ^^^"), excerpt("k\r\n\t+ rte\r\n+ 1"));
  }

  @Test
  void allowsForWideAndCombiningCharacters() {
    assertEquals(" ".repeat(2 + 14) + "^^^^", excerpt("/* 日本😀e\u0301 */ 价格").getLast());
  }

  @Test
  void escapesControlCharacters() {
    String message = Sql.compileError("`\033[2J\u202e`").getMessage();
    assertTrue(message.contains("`\\u001B[2J\\u202E`"), message);
    assertTrue(message.chars().allMatch(c -> c == '\n' || (c >= ' ' && c <= '~')), message);
  }

  @Test
  void showsOnlyAWindowOfALongLine() {
    List<String> lines = excerpt("k + ".repeat(1000) + "rte" + " + k".repeat(1000));
    assertTrue(lines.getFirst().length() < 140, lines.getFirst());
    assertEquals(lines.getFirst().indexOf("rte"), lines.getLast().indexOf("^^^"));
  }

  @Test
  void pointsPastTheEndOfUnfinishedText() {
    assertEquals(List.of("  abs(k", "       ^"), excerpt("abs(k\n"));
    assertEquals(List.of("  ", "  ^"), excerpt(""));
  }

  @Test
  void randomTextRaisesNothingButSqlException() {
    String[] pieces =
        ("k a p rate ( ( ) ) , , [ ] . :: : low - + * / >> >>> < > = -> x x NULL 0 1.5 1e9999999999BD"
                + " 'a' '1e-999999999' ' ` \\ \n \r /* -- CASE WHEN THEN END IS NOT IN AND AS ARRAY<"
                + " INT DECIMAL( array( transform(a, round( cast( EXCEPT \ud83d")
            .split(" ");
    Random random = new Random(1);
    int valid = 0;
    for (int round = 0; round < 40; round++) {
      valid += Stacks.deep(() -> countValid(pieces, random));
    }
    assertTrue(valid > 100, "only " + valid + " texts were valid");
  }

  private static int countValid(String[] pieces, Random random) {
    int valid = 0;
    for (int i = 0; i < 500; i++) {
      StringBuilder text = new StringBuilder();
      for (int length = 1 + random.nextInt(6); length > 0; length--) {
        text.append(pieces[random.nextInt(pieces.length)]).append(random.nextBoolean() ? " " : "");
      }
      try {
        Sql.resolve(text.toString());
        valid++;
      } catch (SqlException expected) {
        assertTrue(expected.getMessage().contains("^"), expected.getMessage());
      }
    }
    return valid;
  }

  private static List<String> excerpt(String select) {
    return Sql.compileError(select).getMessage().lines().toList().subList(1, 3);
  }
}
