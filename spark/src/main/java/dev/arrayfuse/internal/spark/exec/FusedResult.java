package dev.arrayfuse.internal.spark.exec;

import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeBlock;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.JavaCode;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/// Stands in one of Spark's nodes for an expression that the [ArrayFuseExec] below has computed. In
/// a row that failed there, it has Spark evaluate the original. So an error is raised exactly if,
/// and when, Spark would have reached the original.
public final class FusedResult extends Expression implements Serializable {
  private static final long serialVersionUID = 1;

  private final Expression value;
  private final Expression failedInputs;
  private final Original original;

  /// @param failedInputs a struct of the original's inputs, or null
  public FusedResult(Expression value, Expression failedInputs, Original original) {
    this.value = value;
    this.failedInputs = failedInputs;
    this.original = original;
  }

  /// Spark's own evaluation. It is no child, so that no code is generated for it until a row fails.
  public static final class Original
      implements Function<InternalRow, @Nullable Object>, Serializable {
    private static final long serialVersionUID = 1;

    private final Expression expression;
    private final Seq<Attribute> inputs;
    private transient @Nullable UnsafeProjection projection;

    public Original(Expression expression, List<Attribute> inputs) {
      this.expression = expression;
      this.inputs = Catalyst.seq(inputs);
    }

    @Override
    public @Nullable Object apply(InternalRow row) {
      if (projection == null) {
        projection = UnsafeProjection.create(Catalyst.seq(List.of(expression)), inputs);
      }
      return projection.apply(row).copy().get(0, expression.dataType());
    }
  }

  @Override
  public @Nullable Object eval(InternalRow row) {
    InternalRow inputs = (InternalRow) failedInputs.eval(row);
    return inputs == null ? value.eval(row) : original.apply(inputs);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    ExprCode computed = value.genCode(context);
    ExprCode inputs = failedInputs.genCode(context);
    String code =
        """

        boolean %1$s = %3$s;
        %5$s %2$s = %4$s;
        if (!%7$s) {
          Object %9$s = %10$s.apply(%8$s);
          %1$s = %9$s == null;
          if (!%1$s) {
            %2$s = (%6$s) %9$s;
          }
        }
        """
            .formatted(
                result.isNull(),
                result.value(),
                computed.isNull(),
                computed.value(),
                CodeGenerator.javaType(dataType()),
                CodeGenerator.boxedType(dataType()),
                inputs.isNull(),
                inputs.value(),
                context.freshName("replayed"),
                context.addReferenceObj("original", original, Function.class.getName()));
    return result.copy(
        new CodeBlock(
            Catalyst.seq(List.of("", "\n", code)),
            Catalyst.<JavaCode>seq(List.of(computed.code(), inputs.code()))),
        result.isNull(),
        result.value());
  }

  @Override
  public DataType dataType() {
    return original.expression.dataType();
  }

  @Override
  public boolean nullable() {
    return original.expression.nullable();
  }

  @Override
  public String prettyName() {
    return "fused";
  }

  @Override
  public Iterator<Object> flatArguments() {
    return Catalyst.<Object>seq(List.of(value)).iterator();
  }

  @Override
  public Seq<Expression> children() {
    return Catalyst.seq(List.of(value, failedInputs));
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return new FusedResult(children.head(), children.last(), original);
  }

  @Override
  public Seq<Object> otherCopyArgs() {
    return Catalyst.seq(List.of(original));
  }

  @Override
  public int productArity() {
    return 2;
  }

  @Override
  public Object productElement(int index) {
    return children().apply(index);
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof FusedResult;
  }

  /// The column of the value stands for the original, which the node below holds too.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FusedResult fused && children().equals(fused.children());
  }

  @Override
  public int hashCode() {
    return children().hashCode();
  }
}
