package dev.arrayfuse.internal.io.json;

import com.fasterxml.jackson.core.JsonParser;
import dev.arrayfuse.internal.columnar.ColumnBuilder;
import dev.arrayfuse.internal.columnar.MisfitException;
import java.io.IOException;
import java.util.function.Consumer;

/// Arrays, maps and structs that another format holds as JSON text.
public final class JsonCells {
  private JsonCells() {}

  /// Adds the value of each text that it is given, or throws a [MisfitException].
  public static Consumer<String> parser(ColumnBuilder to) {
    ValueParser values = new ValueParser(to, to.field().getChildren(), JsonReader.Origin.GIVEN);
    return text -> {
      try (JsonParser json = JsonRows.FACTORY.createParser(text)) {
        json.nextToken();
        values.parse(json);
        if (json.nextToken() != null) {
          throw new MisfitException("it is more than one JSON value");
        }
      } catch (IOException _) {
        throw new MisfitException("it is not JSON");
      }
    };
  }
}
