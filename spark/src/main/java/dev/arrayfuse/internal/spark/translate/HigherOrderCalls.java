package dev.arrayfuse.internal.spark.translate;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.function.table.Definition;
import dev.arrayfuse.internal.expr.resolve.Assembler.Setting;
import dev.arrayfuse.internal.expr.resolve.LambdaArguments;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.ArrayAggregate;
import org.apache.spark.sql.catalyst.expressions.ArrayExists;
import org.apache.spark.sql.catalyst.expressions.ArraySort;
import org.apache.spark.sql.catalyst.expressions.ArraySort$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;

/// The arguments of one of Catalyst's higher-order functions, without the lambdas that Spark
/// supplies where none was written.
record HigherOrderCalls(Walker walker, List<Expression> arguments, Span span)
    implements LambdaArguments {

  static Expr translate(Walker walker, Expression node, Setting setting) {
    Definition function = SparkFunctions.of(node);
    walker.settings().check(function);
    List<Expression> arguments = asJava(node.children());
    boolean hasDefault =
        switch (node) {
          case ArrayExists exists when !exists.followThreeValuedLogic() ->
              throw new Untranslatable(
                  "spark.sql.legacy.followThreeValuedLogicInArrayExists is false");
          case ArraySort sort when sort.allowNullComparisonResult() ->
              throw new Untranslatable(
                  "spark.sql.legacy.allowNullComparisonResultInArraySort is true");
          case ArraySort sort -> isNaturalOrder((LambdaFunction) sort.function());
          case ArrayAggregate fold -> isIdentity((LambdaFunction) fold.finish());
          default -> false;
        };
    if (hasDefault) {
      arguments = arguments.subList(0, arguments.size() - 1);
    }
    Span span = Walker.span(Wording.of(node));
    return walker
        .assembler()
        .higherOrder(function, new HigherOrderCalls(walker, arguments, span), setting, span);
  }

  @Override
  public int count() {
    return arguments.size();
  }

  @Override
  public Expr value(int index) {
    return walker.translate(arguments.get(index));
  }

  @Override
  public int parameterCount(int index) {
    return lambda(index).arguments().size();
  }

  @Override
  public Expr body(int index, List<? extends Expr> values) {
    List<NamedExpression> parameters = asJava(lambda(index).arguments());
    for (int i = 0; i < parameters.size(); i++) {
      walker.bind(parameters.get(i), values.get(i));
    }
    return walker.translate(lambda(index).function());
  }

  @Override
  public Span span(int index) {
    return span;
  }

  private LambdaFunction lambda(int index) {
    return (LambdaFunction) arguments.get(index);
  }

  private static boolean isIdentity(LambdaFunction lambda) {
    return lambda.function() instanceof NamedLambdaVariable result
        && result.exprId().equals(lambda.arguments().head().exprId());
  }

  /// The optimizer drops the comparator's three tests for null where no element can be.
  private static boolean isNaturalOrder(LambdaFunction lambda) {
    Expression left = (Expression) lambda.arguments().head();
    Expression natural =
        ArraySort$.MODULE$.comparator(left, (Expression) lambda.arguments().last());
    Expression withoutNulls = natural;
    for (int test = 0; test < 3; test++) {
      withoutNulls = ((If) withoutNulls).falseValue();
    }
    return lambda.function().equals(natural)
        || (!left.nullable() && lambda.function().equals(withoutNulls));
  }
}
