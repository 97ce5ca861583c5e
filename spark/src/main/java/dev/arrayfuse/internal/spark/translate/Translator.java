package dev.arrayfuse.internal.spark.translate;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.arrayfuse.internal.expr.DataType.Field;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Projection;
import dev.arrayfuse.internal.expr.Projection.Output;
import dev.arrayfuse.internal.expr.Stacks;
import dev.arrayfuse.internal.spark.translate.Translation.Refused;
import dev.arrayfuse.internal.spark.translate.Translation.Translated;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/// Translates Catalyst's expressions. A [Projection] is not serializable, so the driver asks for
/// [#refusal] and each executor calls [#translate] on the same expressions.
public final class Translator {
  private Translator() {}

  /// Translates a select list and its row filter.
  ///
  /// @param input the projection's columns, in this order; one that nothing reads may have any type
  /// @param outputs each keeps its name, or is named by its position if it has none
  /// @param filter a condition on the input; the outputs are evaluated only where it is true
  public static Translation translate(
      List<? extends Attribute> input,
      List<? extends Expression> outputs,
      @Nullable Expression filter,
      SQLConf conf) {
    // The walk needs more stack for each level than Spark's own do. Some expressions read the
    // settings of the thread that asks for their type.
    return Stacks.deep(
        () -> SQLConf.withExistingConf(conf, () -> walk(input, outputs, filter, conf)));
  }

  private static Translation walk(
      List<? extends Attribute> input,
      List<? extends Expression> outputs,
      @Nullable Expression filter,
      SQLConf conf) {
    List<Field> columns =
        input.stream()
            .map(column -> new Field(column.name(), SparkTypes.of(column.dataType())))
            .toList();
    try {
      Walker walker = new Walker(input, conf);
      Expr condition = filter == null ? null : walker.translate(filter);
      List<Output> translated = new ArrayList<>();
      for (Expression output : outputs) {
        String name =
            output instanceof NamedExpression named ? named.name() : "_" + translated.size();
        translated.add(new Output(name, walker.translate(output)));
      }
      return new Translated(new Projection(columns, List.of(), translated, condition));
    } catch (Untranslatable e) {
      return new Refused(e.reason());
    }
  }

  /// Whether the session generates code for the expressions that have some.
  public static boolean generatesCode(SQLConf conf) {
    return !conf.getConfString("spark.sql.codegen.factoryMode")
        .strip()
        .equalsIgnoreCase("NO_CODEGEN");
  }

  /// Why an expression must stay with Spark, or empty if it can be translated.
  public static Optional<String> refusal(Expression expression, SQLConf conf) {
    List<Attribute> input = asJava(expression.references().toSeq());
    return translate(input, List.of(expression), null, conf) instanceof Refused(String reason)
        ? Optional.of(reason)
        : Optional.empty();
  }
}
