package dev.arrayfuse.internal.runtime.exec;

import dev.arrayfuse.internal.columnar.Column;
import java.util.List;

/// Columns with a value for every row of a range, though not a meaningful one in a row that is
/// dropped or fails.
///
/// @param failed the address of a bit per row, or 0 if nothing can fail
/// @param kept the same, or 0 if there is no filter
public record MarkedRows(List<Column> columns, long failed, long kept) {}
