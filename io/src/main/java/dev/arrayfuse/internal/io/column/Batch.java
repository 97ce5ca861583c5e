package dev.arrayfuse.internal.io.column;

import java.util.List;

/// Rows as columns, of which there may be none.
public record Batch(int rows, List<Column> columns) {}
