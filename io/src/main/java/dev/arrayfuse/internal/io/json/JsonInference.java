package dev.arrayfuse.internal.io.json;

import com.fasterxml.jackson.core.JsonParser;
import dev.arrayfuse.internal.columnar.MisfitException;
import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.Workers;
import dev.arrayfuse.io.FileException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;

/// Finds the one schema of the rows of any number of files. The first rows decide the order of the
/// keys, and the workers scan the others.
public final class JsonInference {
  private static final String ADVICE = " Give a schema.";
  private static final long FIRST_ROWS_BYTES = BlockCutter.FIRST_BYTES / 2;

  private record Scanning(String file, Workers.Task<JsonShape> task) {}

  private final Workers workers;
  private final boolean skipsBadRows;
  private final boolean mayGuess;
  private final JsonShape root = new JsonShape();
  private final Deque<Scanning> scanning = new ArrayDeque<>();
  private long firstBytes;
  private boolean isGuess;

  /// @param mayGuess whether to scan only the first rows, and leave the others to [#confirm]
  public JsonInference(Workers workers, boolean skipsBadRows, boolean mayGuess) {
    this.workers = workers;
    this.skipsBadRows = skipsBadRows;
    this.mayGuess = mayGuess;
  }

  /// Adds the rows that start within the first `limit` bytes.
  public void scan(String file, InputStream in, long limit) throws IOException {
    BlockCutter blocks = new BlockCutter(file, in);
    while (blocks.offset() < limit && !isGuess) {
      long left = limit - blocks.offset();
      Block block = blocks.next();
      if (block == null) {
        return;
      }
      if (firstBytes < FIRST_ROWS_BYTES || root.isEmpty()) {
        firstBytes += block.size();
        if (skipsBadRows) {
          removeBadRows(block);
        }
        add(block, left, root);
      } else if (mayGuess) {
        isGuess = true;
      } else {
        scanning.add(new Scanning(file, workers.start(() -> shapeOf(block, left))));
        collect(block.rest() == null ? workers.readAhead() : 0);
      }
    }
  }

  private JsonShape shapeOf(Block block, long limit) throws IOException {
    try {
      return add(block, limit, new JsonShape());
    } catch (FileException e) {
      if (!skipsBadRows || !removeBadRows(block)) {
        throw e;
      }
      return add(block, limit, new JsonShape());
    }
  }

  private static boolean removeBadRows(Block block) throws IOException {
    return block.rest() == null && !BadRows.remove(block, "", JsonParser::skipChildren).isEmpty();
  }

  private static JsonShape add(Block block, long limit, JsonShape shape) throws IOException {
    JsonRows rows = new JsonRows(block, ADVICE);
    boolean mayPassLimit = block.rest() != null || block.size() > limit;
    boolean more = true;
    while (more && (!mayPassLimit || rows.offset() < limit)) {
      more = rows.next(shape::add);
    }
    return shape;
  }

  /// Waits, in the order of the rows, until at most that many blocks are left.
  private void collect(int mostLeft) {
    while (scanning.size() > mostLeft) {
      Scanning oldest = scanning.remove();
      try {
        merge(oldest.file, oldest.task.join());
      } catch (IOException e) {
        throw Condition.readFailure(oldest.file, e);
      }
    }
  }

  private void merge(String file, JsonShape shape) {
    try {
      root.addAll(shape);
    } catch (MisfitException e) {
      throw Condition.MALFORMED_RECORD_IN_PARSING.error("%s: %s.%s", file, e.reason(), ADVICE);
    }
  }

  /// Ends the scanning.
  public List<Field> fields() {
    collect(0);
    return root.fields();
  }

  public boolean sawRow() {
    return !root.isEmpty();
  }

  /// Whether some rows were not scanned.
  public boolean isGuess() {
    return isGuess;
  }

  /// Throws unless a scan of these rows would have left the guess as it is. Any thread may call it.
  void confirm(Block block, List<Field> guess) throws IOException {
    if (block.rest() == null) {
      JsonShape shape = shapeOf(block.copy(), Long.MAX_VALUE);
      synchronized (root) {
        merge(block.file(), shape);
        if (root.fields().equals(guess)) {
          return;
        }
      }
    }
    throw wrongGuess(block.file());
  }

  public static FileException wrongGuess(String file) {
    return Condition.SCHEMA_CHANGED.error(
        "The schema that the first rows gave may not be that of %s. Read it again without guessing.",
        file);
  }
}
