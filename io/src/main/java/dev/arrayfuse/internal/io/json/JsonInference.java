package dev.arrayfuse.internal.io.json;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;

/// Finds the one schema of the rows of any number of files.
public final class JsonInference {
  private final JsonShape root = new JsonShape();

  /// Adds the rows that start within the first `limit` bytes.
  public void scan(String file, InputStream in, long limit) throws IOException {
    JsonRows rows = new JsonRows(file, in, " Give a schema.");
    boolean more = true;
    while (more && (limit == Long.MAX_VALUE || rows.offset() < limit)) {
      more = rows.next(root::add);
    }
  }

  public boolean sawRow() {
    return !root.isEmpty();
  }

  public List<Field> fields() {
    return root.fields();
  }
}
