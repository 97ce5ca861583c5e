package dev.arrayfuse.internal.spark.edge;

import static java.util.stream.Collectors.joining;
import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.arrayfuse.internal.expr.DataType;
import dev.arrayfuse.internal.expr.Types;
import dev.arrayfuse.internal.spark.translate.SparkTypes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.ArrayAggregate;
import org.apache.spark.sql.catalyst.expressions.ArrayExists;
import org.apache.spark.sql.catalyst.expressions.ArrayFilter;
import org.apache.spark.sql.catalyst.expressions.ArrayForAll;
import org.apache.spark.sql.catalyst.expressions.ArraySort;
import org.apache.spark.sql.catalyst.expressions.ArrayTransform;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.ElementAt;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.GetArrayStructFields;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Size;
import org.apache.spark.sql.catalyst.expressions.Slice;
import org.apache.spark.sql.catalyst.expressions.ZipWith;

/// The fields of structs that some expressions may read. It follows types and not values, so a
/// field that is read in one struct counts as read in all of the same structure.
public final class ReadFields {
  /// These pass structs on, and leave the reading to their lambdas or their parents.
  private static final List<Class<?>> BLIND =
      List.of(
          Alias.class,
          LambdaFunction.class,
          ArrayTransform.class,
          ArrayFilter.class,
          ArrayExists.class,
          ArrayForAll.class,
          ArrayAggregate.class,
          ArraySort.class,
          ZipWith.class,
          GetArrayItem.class,
          Slice.class,
          Size.class,
          IsNull.class,
          IsNotNull.class,
          If.class,
          CaseWhen.class);

  private record Field(String structure, int ordinal) {}

  private final Set<Field> read = new HashSet<>();

  private ReadFields() {}

  /// Every field of an output is read, by whoever gets it.
  public static ReadFields of(List<Expression> outputs, List<Expression> conditions) {
    ReadFields fields = new ReadFields();
    outputs.forEach(output -> fields.addAll(typeOf(output)));
    Deque<Expression> pending = new ArrayDeque<>(outputs);
    pending.addAll(conditions);
    while (!pending.isEmpty()) {
      Expression node = pending.pop();
      fields.visit(node);
      pending.addAll(asJava(node.children()));
    }
    return fields;
  }

  boolean contains(DataType struct, int ordinal) {
    return read.contains(new Field(structure(struct), ordinal));
  }

  private void visit(Expression node) {
    switch (node) {
      case GetStructField get -> read.add(new Field(structure(typeOf(get.child())), get.ordinal()));
      case GetArrayStructFields get ->
          read.add(
              new Field(structure(Types.children(typeOf(get.child())).getFirst()), get.ordinal()));
      case ElementAt element when typeOf(element.left()) instanceof DataType.Array -> {}
      default -> {
        if (!BLIND.contains(node.getClass())) {
          asJava(node.children()).forEach(operand -> addAll(typeOf(operand)));
        }
      }
    }
  }

  private void addAll(DataType type) {
    List<DataType> parts = Types.children(type);
    for (int i = 0; i < parts.size(); i++) {
      read.add(new Field(structure(type), i));
      addAll(parts.get(i));
    }
  }

  /// Without the names of fields, which may differ in case between operands, and the types of
  /// leaves.
  private static String structure(DataType type) {
    return Types.children(type).stream()
        .map(ReadFields::structure)
        .collect(joining(",", type instanceof DataType.Struct ? "{" : "[", "]"));
  }

  private static DataType typeOf(Expression node) {
    return SparkTypes.of(node.dataType());
  }
}
