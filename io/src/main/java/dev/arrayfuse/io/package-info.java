/// Arrow IPC, Parquet and JSON Lines files as Arrow readers and writers.
///
/// ```java
/// try (Input input = Input.open(List.of(Path.of("events")), allocator);
///     ArrowReader reader = input.read(List.of("id", "scores"));
///     Output output = Output.to(Path.of("scores.parquet"))
///         .open(reader.getVectorSchemaRoot().getSchema(), reader)) {
///   while (reader.loadNextBatch()) {
///     output.write(reader.getVectorSchemaRoot(), reader);
///   }
///   output.commit();
/// }
/// ```
///
/// Whatever is wrong with a file or its data is a [dev.arrayfuse.io.FileException].
@NullMarked
package dev.arrayfuse.io;

import org.jspecify.annotations.NullMarked;
