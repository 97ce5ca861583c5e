package dev.arrayfuse.it.conformance;

import dev.arrayfuse.internal.expr.DataType.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The input of some cases. Values are boxed as [dev.arrayfuse.internal.expr.Expr.Literal]
/// documents.
public record Table(List<Field> columns, List<List<@Nullable Object>> rows) {}
