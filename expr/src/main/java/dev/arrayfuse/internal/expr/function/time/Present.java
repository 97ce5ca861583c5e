package dev.arrayfuse.internal.expr.function.time;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Text;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// The constants that depend on the time, as `now()` and `DATE 'today'` do. Each becomes a
/// parameter after the declared ones, so that a projection which is kept does not keep its time.
public final class Present {
  /// Starts the name of such a parameter, whose rest is the constant's text.
  private static final String MARK = "\0";

  private final ZonedDateTime compiledAt;
  private final @Nullable List<Field> parameters;

  /// Makes literals, for an expression that is evaluated at once.
  public Present(ZoneId zone) {
    this(zone, null);
  }

  /// Adds to `parameters` as it is asked for constants.
  public Present(ZoneId zone, @Nullable List<Field> parameters) {
    this.compiledAt = ZonedDateTime.now(zone);
    this.parameters = parameters;
  }

  /// Null unless the text is such a constant of that type.
  public @Nullable Expr constant(Text text, DataType type) {
    Object value = DateReader.special(text, type, compiledAt);
    if (value == null) {
      return null;
    }
    if (parameters == null || text.toString().toLowerCase(Locale.ROOT).contains("epoch")) {
      return new Expr.Literal(value, type);
    }
    Field parameter = new Field(MARK + text, type);
    if (!parameters.contains(parameter)) {
      parameters.add(parameter);
    }
    return new Expr.Parameter(parameters.indexOf(parameter), type);
  }

  /// A parameter's value as of the compilation, or null if it is no such constant.
  public @Nullable Object whenCompiled(int index) {
    return parameters != null && isTime(parameters.get(index))
        ? value(parameters.get(index), compiledAt)
        : null;
  }

  public static boolean isTime(Field parameter) {
    return parameter.name().startsWith(MARK);
  }

  /// The value at that time of a parameter that [#isTime].
  public static @Nullable Object value(Field parameter, ZonedDateTime now) {
    return DateReader.special(
        Text.of(parameter.name().substring(MARK.length())), parameter.type(), now);
  }
}
