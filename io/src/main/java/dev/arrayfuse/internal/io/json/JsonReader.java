package dev.arrayfuse.internal.io.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.arrayfuse.internal.io.column.BatchReader;
import dev.arrayfuse.internal.io.column.Scan;
import dev.arrayfuse.internal.io.column.Split;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// Reads JSON Lines by a schema, a block to a split.
public final class JsonReader implements BatchReader {
  /// Where a schema came from.
  public enum Origin {
    /// From the user, who selects keys with it.
    GIVEN,
    /// From all the rows, or confirmed for each before it is parsed.
    SCANNED,
    /// From the first rows. A key that it lacks is an error, so that no value is dropped unseen.
    SAMPLED
  }

  /// How the rows of a file are read.
  ///
  /// @param guess what inferred the schema, if it has not seen all the rows
  /// @param seen is told the columns that rows have, and those that are not looked for
  public record Rules(
      Schema schema,
      Origin origin,
      @Nullable JsonInference guess,
      boolean skipsBadRows,
      Consumer<String> seen) {}

  private final BlockCutter blocks;
  private final Rules rules;
  private final DoubleSupplier progress;

  /// Whether text that starts with these bytes is blank, or starts an object or an array.
  public static boolean recognizes(byte[] head) {
    try (JsonParser parser = JsonRows.FACTORY.createParser(head)) {
      JsonToken first = parser.nextToken();
      return first == null || first.isStructStart();
    } catch (IOException _) {
      return false;
    }
  }

  public JsonReader(String file, InputStream in, Rules rules, DoubleSupplier progress) {
    this.blocks = new BlockCutter(file, in);
    this.rules = rules;
    this.progress = progress;
  }

  @Override
  public Schema schema() {
    return rules.schema;
  }

  @Override
  public @Nullable Split nextSplit(Scan scan) throws IOException {
    Block block = blocks.next();
    return block == null ? null : new JsonSplit(block, rules, scan);
  }

  @Override
  public double progress() {
    return progress.getAsDouble();
  }
}
