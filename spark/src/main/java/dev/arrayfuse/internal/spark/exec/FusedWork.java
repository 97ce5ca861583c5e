package dev.arrayfuse.internal.spark.exec;

import dev.arrayfuse.ArrayFuseException;
import dev.arrayfuse.Options;
import dev.arrayfuse.internal.runtime.MarkingProjector;
import dev.arrayfuse.internal.spark.translate.Translation;
import dev.arrayfuse.internal.spark.translate.Translator;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.internal.SQLConf;

/// The expressions of a node that ArrayFuse computes.
///
/// @param conditions as [ArrayFuseExec] has them
public record FusedWork(List<Expression> outputs, List<Expression> conditions)
    implements Serializable {
  /// These say that the cluster is set up wrongly, whatever the expressions are.
  private static final Set<String> FATAL =
      Set.of("NO_DEVICE", "DEVICE_FAILED", "MISSING_JVM_FLAG", "INTERRUPTED");

  /// What came of compiling.
  public sealed interface Compilation {}

  /// The caller closes the projector.
  public record Compiled(MarkingProjector projector) implements Compilation {}

  public record Refused(String reason) implements Compilation {}

  /// The columns that it reads.
  public List<Attribute> inputs() {
    return Catalyst.list(
        Catalyst.references(conditions).$plus$plus(Catalyst.references(outputs)).toSeq());
  }

  public Compilation compile(Options options, SQLConf conf) {
    // Not AND, which would go on after a null.
    Expression filter =
        conditions.reversed().stream()
            .reduce((rest, first) -> new If(first, rest, Literal.FalseLiteral()))
            .orElse(null);
    try {
      return switch (Translator.translate(inputs(), outputs, filter, conf)) {
        case Translation.Translated translated ->
            new Compiled(MarkingProjector.compile(translated.projection(), options));
        case Translation.Refused refused -> new Refused(refused.reason());
      };
    } catch (ArrayFuseException e) {
      rethrowIfFatal(e);
      return new Refused(String.valueOf(e.getMessage()));
    }
  }

  /// Any other condition is a limit of ArrayFuse that Spark does not have.
  static void rethrowIfFatal(ArrayFuseException e) {
    if (FATAL.contains(e.condition())) {
      throw e;
    }
  }
}
