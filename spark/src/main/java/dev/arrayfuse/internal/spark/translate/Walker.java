package dev.arrayfuse.internal.spark.translate;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Expr;
import dev.arrayfuse.internal.expr.Expr.Case;
import dev.arrayfuse.internal.expr.Expr.Column;
import dev.arrayfuse.internal.expr.Expr.When;
import dev.arrayfuse.internal.expr.Span;
import dev.arrayfuse.internal.expr.SqlException;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.expr.resolve.Assembler;
import dev.arrayfuse.internal.expr.resolve.Assembler.Setting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CheckOverflow;
import org.apache.spark.sql.catalyst.expressions.CheckOverflowInTableInsert;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionDef;
import org.apache.spark.sql.catalyst.expressions.CommonExpressionRef;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.HigherOrderFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.Nondeterministic;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.TaggingExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.With;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.internal.SQLConf;
import scala.Tuple2;

/// Walks Catalyst's trees for one projection: keeps the names in scope, and checks each node's
/// type.
final class Walker {
  private final Assembler assembler = new Assembler();
  private final Settings settings;
  private final Deviations deviations;

  /// By the `ExprId` of a column or a lambda's parameter, or the id of a common expression.
  private final Map<Object, Expr> bound = new HashMap<>();

  /// How many of the enclosing expressions have no generated code. The session counts as one.
  private int interpretedDepth;

  Walker(List<? extends Attribute> input, SQLConf conf) {
    this.settings = new Settings(conf);
    this.deviations = new Deviations(conf);
    this.interpretedDepth = Translator.generatesCode(conf) ? 0 : 1;
    for (int i = 0; i < input.size(); i++) {
      Attribute column = input.get(i);
      bound.putIfAbsent(column.exprId(), new Column(i, SparkTypes.of(column.dataType())));
    }
  }

  Assembler assembler() {
    return assembler;
  }

  Settings settings() {
    return settings;
  }

  boolean isInGeneratedCode() {
    return interpretedDepth == 0;
  }

  void bind(NamedExpression name, Expr value) {
    bound.put(name.exprId(), value);
  }

  Expr translate(Expression node) {
    DataType type = SparkTypes.of(node.dataType());
    if (!Types.isComputable(type)) {
      throw new Untranslatable("ArrayFuse does not compute on " + type.sql());
    }
    int interprets = node instanceof CodegenFallback ? 1 : 0;
    interpretedDepth += interprets;
    try {
      deviations.check(node, isInGeneratedCode());
      return as(type, build(node, type, settings.of(node)), node);
    } catch (SqlException e) {
      // The function table says that it does not take these arguments.
      throw new Untranslatable(
          String.valueOf(e.getMessage()).lines().findFirst().orElse(e.condition()));
    } finally {
      interpretedDepth -= interprets;
    }
  }

  /// A label for errors. Spark words the ones that users see.
  static Span span(String text) {
    return new Span(text, 0, text.length());
  }

  private Expr build(Expression node, DataType type, Setting setting) {
    return switch (node) {
      case Literal literal ->
          new Expr.Literal(SparkValues.of(literal.value(), literal.dataType()), type);
      case Attribute column -> lookUp(column.exprId(), node);
      case NamedLambdaVariable variable -> lookUp(variable.exprId(), node);
      case CommonExpressionRef reference -> lookUp(reference.id(), node);
      case With with -> {
        for (CommonExpressionDef definition : asJava(with.defs())) {
          bound.put(definition.id(), translate(definition.child()));
        }
        yield translate(with.child());
      }
      case Alias alias -> translate(alias.child());
      case TaggingExpression _ -> translate(asJava(node.children()).getFirst());
      case CheckOverflowInTableInsert check -> translate(check.child());
      case RuntimeReplaceable replaceable -> translate(replaceable.replacement());
      case Nondeterministic _ ->
          throw new Untranslatable(node.prettyName() + " is not deterministic");
      case UserDefinedExpression function ->
          throw new Untranslatable(function.name() + " is a user-defined function");
      case CaseWhen conditional -> conditional(conditional, type);
      case Cast cast -> cast(translate(cast.child()), type, setting);
      case CheckOverflow check -> cast(translate(check.child()), type, setting);

      case HigherOrderFunction _ -> HigherOrderCalls.translate(this, node, setting);
      default -> new Calls(this, node, setting).translate(type);
    };
  }

  private Expr cast(Expr value, DataType type, Setting setting) {
    return assembler.cast(value, type, setting, span("cast"));
  }

  private Expr conditional(CaseWhen node, DataType type) {
    List<When> branches = new ArrayList<>();
    for (Tuple2<Expression, Expression> branch : asJava(node.branches())) {
      branches.add(new When(translate(branch._1()), as(type, translate(branch._2()), node)));
    }
    return new Case(
        branches,
        node.elseValue().isDefined()
            ? as(type, translate(node.elseValue().get()), node)
            : new Expr.Literal(null, type));
  }

  /// Catalyst lets the names of fields differ in case between operands, and takes the first's.
  Expr as(DataType type, Expr value, Expression node) {
    Expr named = assembler.named(value, type, settings.of(node), span(node.nodeName()));
    if (named == null) {
      throw new Untranslatable(
          "%s gives %s in this session, and %s in ArrayFuse"
              .formatted(Wording.function(node), type.sql(), value.type().sql()));
    }
    return named;
  }

  private Expr lookUp(Object id, Expression node) {
    Expr value = bound.get(id);
    if (value == null) {
      throw new Untranslatable(node + " is bound outside the expression");
    }
    return value;
  }
}
