package dev.arrayfuse.it.conformance;

import dev.arrayfuse.internal.expr.DataType.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The input of some cases. A value is null, a `Boolean`, the box of the column's type of number,
/// or a `List` of values.
public record Table(List<Field> columns, List<List<@Nullable Object>> rows) {}
