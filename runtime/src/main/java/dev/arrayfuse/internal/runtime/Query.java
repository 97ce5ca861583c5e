package dev.arrayfuse.internal.runtime;

import dev.arrayfuse.Options;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.hof.hash.LookupTable;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// All that is compiled for one projection, shared by a projector's views, calls and streams.
final class Query {
  private final Projection projection;
  private final Options options;
  private final InputColumns columns;
  private final OutputColumns outputs;
  private final Rejects rejects;
  private final Router router;
  private final Map<String, LookupTable> tables = new LinkedHashMap<>();
  private int users;
  private boolean closed;

  Query(
      Schema schema,
      @Nullable DictionaryProvider dictionaries,
      Projection projection,
      Options options,
      @Nullable Device device) {
    this.projection = projection;
    this.options = options;
    this.columns = new InputColumns(schema, dictionaries, projection);
    this.outputs = new OutputColumns(schema, columns, projection, options);
    this.rejects = new Rejects(columns.shapes());
    this.router = new Router(new Placement(projection, outputs, options), options, device);
    try {
      HeldLookup.tables(options)
          .forEach(
              (name, table) -> {
                table.retain();
                tables.put(name, table);
              });
    } catch (RuntimeException closedMeanwhile) {
      free();
      throw closedMeanwhile;
    }
  }

  private void free() {
    tables.values().forEach(LookupTable::release);
    router.close();
  }

  Projection projection() {
    return projection;
  }

  Options options() {
    return options;
  }

  InputColumns columns() {
    return columns;
  }

  OutputColumns outputs() {
    return outputs;
  }

  Schema outputSchema() {
    return outputs.schema();
  }

  /// The lookup tables that it keeps alive, by name.
  Map<String, LookupTable> tables() {
    return tables;
  }

  Rejects rejects() {
    return rejects;
  }

  Router router() {
    return router;
  }

  /// The input column that an output is, or -1 if it is computed.
  static int passedColumn(Projection.Output output) {
    return output.expr() instanceof Expr.Column column ? column.index() : -1;
  }

  /// Keeps the kernels alive until [#exit].
  synchronized void enter() {
    if (closed) {
      throw new IllegalStateException("The projector is closed");
    }
    users++;
  }

  synchronized void exit() {
    if (--users == 0 && closed) {
      free();
    }
  }

  synchronized void close() {
    if (!closed && users == 0) {
      free();
    }
    closed = true;
  }
}
