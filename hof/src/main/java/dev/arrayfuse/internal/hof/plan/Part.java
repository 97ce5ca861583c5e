package dev.arrayfuse.internal.hof.plan;

import dev.arrayfuse.internal.hof.ir.Program;
import dev.arrayfuse.internal.hof.ir.Sink.Store;
import dev.arrayfuse.internal.hof.lower.Layout;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One program, and how to read some of a projection's outputs from its results. The top level of
/// each layout has a value for every row, even one that the filter drops; a list in such a row has
/// length 0.
///
/// @param outputs indexes into the projection's outputs
/// @param layouts one for each of `outputs`
/// @param failed a bit per row: the filter fails, or it keeps the row and one of these outputs
///   fails
/// @param kept a bit per row, if the projection has a filter or wants only the best rows
public record Part(
    Program program,
    List<Integer> outputs,
    List<Layout> layouts,
    Store failed,
    @Nullable Store kept) {}
