package dev.arrayfuse.internal.spark.exec;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/// Catalyst's trees and Scala's sequences, for Java.
public final class Catalyst {
  private Catalyst() {}

  public static <T> List<T> list(scala.collection.Seq<T> values) {
    return new ArrayList<>(CollectionConverters.asJava(values));
  }

  public static <T> Seq<T> seq(List<? extends T> values) {
    return CollectionConverters.asScala(List.<T>copyOf(values)).toList();
  }

  /// Scala knows that each is an expression, and Java does not.
  public static List<Expression> expressions(Seq<NamedExpression> named) {
    return list(named).stream().map(Expression.class::cast).toList();
  }

  public static Seq<NamedExpression> named(List<? extends Expression> expressions) {
    return seq(expressions.stream().map(NamedExpression.class::cast).toList());
  }

  public static Attribute attributeOf(Expression named) {
    return ((NamedExpression) named).toAttribute();
  }

  public static Alias alias(Expression value, String name) {
    return new Alias(
        value, name, NamedExpression.newExprId(), seq(List.of()), Option.empty(), seq(List.of()));
  }

  public static Attribute attribute(String name, DataType type) {
    return new AttributeReference(
        name, type, true, Metadata.empty(), NamedExpression.newExprId(), seq(List.of()));
  }

  static Expression unaliased(Expression expression) {
    return expression instanceof Alias alias ? alias.child() : expression;
  }

  /// Whether an output is a column or a constant, perhaps with another name.
  public static boolean isTrivial(Expression output) {
    return unaliased(output) instanceof Attribute || unaliased(output) instanceof Literal;
  }

  public static AttributeSet references(List<? extends Expression> expressions) {
    return AttributeSet.apply(Catalyst.<Expression>seq(expressions));
  }

  public static AttributeSet without(AttributeSet columns, AttributeSet others) {
    return references(
        list(columns.toSeq()).stream().filter(column -> !others.contains(column)).toList());
  }

  public static boolean contains(Expression root, Predicate<Expression> test) {
    return root.exists(test::test);
  }

  /// Replaces the outermost nodes for which the function has a replacement.
  public static Expression replace(
      Expression root, Function<Expression, @Nullable Expression> replacements) {
    Expression replacement = replacements.apply(root);
    return replacement != null
        ? replacement
        : root.mapChildren(child -> replace(child, replacements));
  }
}
