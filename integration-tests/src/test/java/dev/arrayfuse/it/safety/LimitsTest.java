package dev.arrayfuse.it.safety;

import static dev.arrayfuse.it.safety.Generated.nested;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Options;
import dev.arrayfuse.Projector;
import dev.arrayfuse.internal.expr.Limits;
import dev.arrayfuse.io.FileException;
import dev.arrayfuse.io.Input;
import dev.arrayfuse.it.Jvm;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// What lies past each limit, in a JVM with a small heap. `main` takes a folder to write in, and
/// prints what each refusal costs.
class LimitsTest {
  @Test
  void eachIsRefusedByItsOwnConditionWithASmallHeap(@TempDir Path folder) throws Exception {
    ProcessBuilder java = Jvm.of(LimitsTest.class, "-Xmx256m", "-XX:TieredStopAtLevel=1");
    java.command().add(folder.toString());
    Jvm.run(java);
  }

  public static void main(String[] arguments) throws IOException {
    // Real use fits in this heap, and in as much direct memory.
    var _ = Generated.evaluate(List.of(Generated.SUM.text(5_000)), Generated.FUSED);
    text();
    types();
    values();
    json(Path.of(arguments[0], "long.jsonl"));
  }

  private static void text() {
    int many = 1_000_000;
    refused("EXPRESSION_TOO_LONG", "'" + "x".repeat(Limits.EXPRESSION_CHARACTERS) + "'");
    refused("EXPRESSION_TOO_LONG", "k IN (" + "1,".repeat(5 * many) + "1)");
    refused("EXPRESSION_TOO_LONG", Collections.nCopies(100, "k IN (" + "1,".repeat(50_000) + "1)"));
    refused("EXPRESSION_TOO_DEEP", nested(many, "(", "k", ")"));
    refused("EXPRESSION_TOO_DEEP", "k" + "+k".repeat(many));
    refused("EXPRESSION_TOO_DEEP", "a" + ".x".repeat(many));
    refused("EXPRESSION_TOO_DEEP", "NOT ".repeat(many) + "true");
    refused("EXPRESSION_TOO_DEEP", nested(Limits.LAMBDA_DEPTH + 1, "exists(a, x -> ", "true", ")"));
    refused("TOO_MANY_OUTPUTS", "k" + ",k".repeat(many));
    // These are refused only at their end.
    refused(
        "TOO_MANY_OUTPUTS",
        "transform(a, x -> IF(x > k, x * 2, k + 1)),".repeat(Limits.OUTPUTS) + "k");
    refused(
        "EXPRESSION_TOO_DEEP",
        nested(Limits.EXPRESSION_DEPTH, "IF(k * 2 + 1 IN (1, 2, 3, 4, 5), k + 1, ", "k", ")"));
    String computed = Generated.list(100_000, ", ", i -> "k + " + i);
    for (String head : List.of("k + 7 IN (", "coalesce(", "greatest(")) {
      List<String> select = List.of(head + computed + ")");
      Refusals.assertRefused(
          "UNSUPPORTED_ON_BACKEND", () -> Generated.evaluate(select, Generated.FUSED));
      var _ = Generated.evaluate(select, Generated.FUSED.withFallback(true));
    }
    refused("TOO_MANY_OUTPUTS", Collections.nCopies(many, "k"));
    refused("TOO_MANY_OUTPUTS", Collections.nCopies(Limits.OUTPUTS / 2, "*"));
  }

  private static void types() {
    refused("TYPE_TOO_DEEP", "cast(NULL AS " + nested(100_000, "ARRAY<", "INT", ">") + ")");
    refused("TYPE_TOO_DEEP", Generated.aliases(Limits.TYPE_DEPTH + 1, "k", "array(@)"));
    refused("TYPE_TOO_LARGE", Generated.aliases(60, "k", "struct(@, @)"));
    Field field = Field.nullable("deep", ArrowType.Bool.INSTANCE);
    for (int level = 0; level < 100_000; level++) {
      field = new Field("deep", FieldType.nullable(ArrowType.List.INSTANCE), List.of(field));
    }
    Schema schema = new Schema(List.of(field));
    Refusals.assertRefused(
        "TYPE_TOO_DEEP", () -> Projector.compile(schema, List.of("*"), Options.defaults()));
  }

  private static void values() {
    refused("COLLECTION_SIZE_LIMIT_EXCEEDED", "sequence(1, 100000001)");
    refused("COLLECTION_SIZE_LIMIT_EXCEEDED", "transform(a, x -> sequence(1, k * 1000000000L))");
    refused("COLLECTION_SIZE_LIMIT_EXCEEDED", "array_repeat(k, 2000000000)");
    refused("COLLECTION_SIZE_LIMIT_EXCEEDED", "array_repeat(array_repeat(k, 100000), 100000)");
    refused("COLLECTION_SIZE_LIMIT_EXCEEDED", "array_repeat(repeat(s, 100000), 100000)");
    refused("COLLECTION_SIZE_LIMIT_EXCEEDED", "array_insert(a, 2000000000, k)");
    refused("COLLECTION_SIZE_LIMIT_EXCEEDED", "repeat(s, 2000000000)");
    refused("COLLECTION_SIZE_LIMIT_EXCEEDED", "lpad(s, 2000000000)");
    String half = "sequence(1, 30000000 * k)";
    refused("COLLECTION_SIZE_LIMIT_EXCEEDED", "concat(" + half + ", " + half + ")");
    refused(
        "COLLECTION_SIZE_LIMIT_EXCEEDED",
        "flatten(transform(sequence(1, 1000), x -> sequence(x, 30000000 * k)))");
    String text = "repeat(s, 50000)";
    refused("COLLECTION_SIZE_LIMIT_EXCEEDED", "replace(" + text + ", 'k', " + text + ")");
    refused("COLLECTION_SIZE_LIMIT_EXCEEDED", "regexp_replace(" + text + ", 'k', " + text + ")");
    refused(
        "COLLECTION_SIZE_LIMIT_EXCEEDED",
        "regexp_replace(" + text + ", '(.*)', repeat('$1', 20000))");
    refused("COLLECTION_SIZE_LIMIT_EXCEEDED", "array_join(sequence(1, 50000), " + text + ")");
    refused("COLLECTION_SIZE_LIMIT_EXCEEDED", "concat_ws(" + text + ", sequence(1, 50000))");
    refused("COLLECTION_SIZE_LIMIT_EXCEEDED", "string(array_repeat(repeat(s, 500), 1200000))");
    // These are within the limits, but not within this heap.
    refused("OUT_OF_MEMORY", "repeat('x', 1000000000)");
    refused("OUT_OF_MEMORY", Generated.aliases(40, "s", "concat(@, @)"));
  }

  private static void json(Path file) throws IOException {
    for (String part : List.of("1234567,", "abcdefgh")) {
      try (Writer writer = Files.newBufferedWriter(file)) {
        writer.write("{\"k\":1}\n{\"a\":" + (part.endsWith(",") ? "[" : "\""));
        for (int mebibytes = 0; mebibytes < 70; mebibytes++) {
          writer.write(part.repeat(1 << 17));
        }
      }
      try (BufferAllocator allocator = new RootAllocator()) {
        String message =
            assertThrows(FileException.class, () -> Input.open(List.of(file), allocator))
                .getMessage();
        assertTrue(message.contains("line 2: the row is longer than the limit of 64 MiB"), message);
      }
    }
  }

  private static void refused(String condition, String select) {
    refused(condition, List.of(select));
  }

  private static void refused(String condition, List<String> select) {
    long start = Generated.processorNanos();
    ArrayFuseException error =
        assertThrows(
            ArrayFuseException.class, () -> Generated.evaluate(select, Options.defaults()));
    System.out.printf(
        "%.2f s %s %.50s%n",
        (Generated.processorNanos() - start) / 1e9, error.condition(), select.getFirst());
    assertTrue(error.condition().startsWith(condition), error.getMessage());
    assertTrue(error.getMessage().length() < 2_000, "the message is too long to read");
  }
}
