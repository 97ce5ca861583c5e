package dev.arrayfuse;

import dev.arrayfuse.internal.runtime.Projectors;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/// A compiled select list. Compile it once, and use it from any number of threads.
///
/// ```java
/// List<String> select = List.of("id", "transform(a, x -> x + k) AS b");
/// try (Projector projector = Projector.compile(schema, select, Options.defaults());
///     VectorSchemaRoot result = projector.evaluate(batch, allocator)) {
///   System.out.println(result.contentToTSVString());
/// }
/// ```
///
/// Bad expressions and bad data raise [ArrayFuseException]. Do not implement this interface: it
/// will gain methods.
public interface Projector extends AutoCloseable {
  /// Resolves, plans and compiles a select list.
  ///
  /// @param select Spark SQL expressions over the schema's columns, each with an optional alias
  static Projector compile(Schema schema, List<String> select, Options options) {
    return Projectors.compile(schema, null, select, options);
  }

  /// For expressions that read dictionary-encoded columns, whose types only the dictionaries tell.
  /// An `ArrowReader` is such a provider. It also serves [#evaluate(VectorSchemaRoot,
  /// BufferAllocator)].
  static Projector compile(
      Schema schema, DictionaryProvider dictionaries, List<String> select, Options options) {
    return Projectors.compile(schema, dictionaries, select, options);
  }

  /// Borrows the batch for the call. The caller closes the result, which is charged to `allocator`.
  ///
  /// A column that passes through shares the batch's memory. The batch may be closed or reloaded
  /// while the result lives, but to overwrite it in place changes the result too.
  VectorSchemaRoot evaluate(VectorSchemaRoot batch, BufferAllocator allocator);

  /// The same, with this batch's own dictionaries.
  VectorSchemaRoot evaluate(
      VectorSchemaRoot batch, DictionaryProvider dictionaries, BufferAllocator allocator);

  /// The result for all the rows of a table, as one batch. Compile with the table's own schema.
  VectorSchemaRoot evaluate(ResidentTable table, BufferAllocator allocator);

  /// The same in batches of any size. The table stays open when the reader is closed.
  ArrowReader stream(ResidentTable table, BufferAllocator allocator);

  /// The results for all of the reader's rows, in order, in batches of any size. If a row fails,
  /// the rows before it are delivered and the next load raises.
  ///
  /// The returned reader takes `input` over: it reads ahead on the caller's thread and may empty
  /// the input's vectors. Closing it cancels the work, frees its memory and closes `input`;
  /// `close(false)` leaves `input` open.
  ArrowReader stream(ArrowReader input, BufferAllocator allocator);

  /// A view of this projector with values for the parameters that [Options#withParameter] declared.
  /// It compiles nothing, and need not be closed.
  ///
  /// @param values by name: null, a `Boolean`, `Number`, `String`, `byte[]`, `LocalDate`,
  ///   `Instant`, `LocalDateTime`, `Duration` or `Period`; for an array a `List` or a Java array;
  ///   for a map a `Map`; for a struct a `Map` by field name or a `List`. They are copied.
  Projector bind(Map<String, ?> values);

  /// A view of this projector that leaves out the rows that fail, and hands them to `rejects` in
  /// place of raising. It compiles nothing, and need not be closed.
  ///
  /// @param rejects called on the caller's thread, in the order of the rows, with batches of
  ///   [#rejectSchema] that it borrows for the call
  Projector withRejects(Consumer<VectorSchemaRoot> rejects);

  Schema outputSchema();

  /// The input's columns, then `_error_row`, `_error_output` (null for the filter),
  /// `_error_condition` and `_error_message`. A name that is taken gains underscores in front.
  Schema rejectSchema();

  /// The names of the input columns that the outputs and the filter use, in the schema's order. A
  /// reader may skip the others, for a projector that is compiled without them and has no `*`.
  List<String> inputColumns();

  /// The loops, where each runs, and why.
  String explain();

  /// The totals of this projector and all its views.
  Counters counters();

  /// Frees the kernels, once the calls and streams in progress have ended. Results stay valid.
  /// Closing a view does nothing.
  @Override
  void close();
}
