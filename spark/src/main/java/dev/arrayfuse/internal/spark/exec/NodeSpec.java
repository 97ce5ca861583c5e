package dev.arrayfuse.internal.spark.exec;

import dev.arrayfuse.Backend;
import dev.arrayfuse.internal.columnar.Shape;
import dev.arrayfuse.internal.hof.arrow.ArrowTypes;
import dev.arrayfuse.internal.spark.edge.RowWriter;
import dev.arrayfuse.internal.spark.exec.ArrayFuseExec.Delivery;
import dev.arrayfuse.internal.spark.translate.SparkTypes;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.execution.ScalarSubquery;

/// All that a task needs to know of its node.
///
/// @param id the same in all tasks of one node
/// @param source the child's columns
/// @param outputs the node's, with the values of their subqueries
/// @param carried the positions of those outputs that need not become Arrow
/// @param work the other outputs, but for the inputs of a failed row
record NodeSpec(
    UUID id,
    List<Attribute> source,
    List<Expression> outputs,
    List<Integer> carried,
    FusedWork work,
    Delivery delivery,
    Backend backend,
    ZoneId zone)
    implements Serializable {

  /// The node's subqueries have finished.
  static NodeSpec of(ArrayFuseExec node, Backend backend) {
    List<Expression> outputs = withValues(Catalyst.expressions(node.projectList()));
    List<Expression> conditions = withValues(Catalyst.list(node.conditions()));
    List<Expression> results =
        outputs.subList(0, outputs.size() - (node.delivery() == Delivery.ROWS_OR_INPUTS ? 1 : 0));
    AttributeSet read =
        Catalyst.references(conditions)
            .$plus$plus(
                Catalyst.references(
                    results.stream().filter(output -> !Catalyst.isTrivial(output)).toList()));
    List<Integer> carried = new ArrayList<>();
    List<Expression> computed = new ArrayList<>();
    for (int i = 0; i < results.size(); i++) {
      Expression output = results.get(i);
      boolean isRead =
          Catalyst.unaliased(output) instanceof Attribute column && read.contains(column);
      if (node.delivery() != Delivery.BATCHES && Catalyst.isTrivial(output) && !isRead) {
        carried.add(i);
      } else {
        computed.add(output);
      }
    }
    return new NodeSpec(
        UUID.randomUUID(),
        Catalyst.list(node.child().output()),
        outputs,
        carried,
        new FusedWork(computed, conditions),
        node.delivery(),
        backend,
        DateTimeUtils.getZoneId(node.conf().sessionLocalTimeZone()));
  }

  private static List<Expression> withValues(List<Expression> expressions) {
    return expressions.stream()
        .map(
            expression ->
                Catalyst.replace(
                    expression,
                    node -> node instanceof ScalarSubquery subquery ? subquery.toLiteral() : null))
        .toList();
  }

  /// Where the work's inputs are among the child's columns.
  int[] inputOrdinals() {
    List<?> ids = source.stream().map(Attribute::exprId).toList();
    return work.inputs().stream().mapToInt(input -> ids.indexOf(input.exprId())).toArray();
  }

  List<Expression> carriedOutputs() {
    return carried.stream().map(outputs::get).toList();
  }

  List<Shape> shapes(List<? extends Expression> named) {
    return named.stream()
        .map(Catalyst::attributeOf)
        .map(column -> ArrowTypes.field(column.name(), SparkTypes.of(column.dataType()), zone))
        .map(field -> Shape.of(field, null))
        .toList();
  }

  RowWriter newRowWriter() {
    return new RowWriter(
        outputs.size(),
        shapes(work.outputs()),
        carried.stream().map(i -> new RowWriter.Carried(i, outputs.get(i).dataType())).toList());
  }

  /// What Spark evaluates for a failed row, from the work's inputs and the carried outputs.
  List<Expression> outputsOfFailedRow() {
    return IntStream.range(0, outputs.size()).mapToObj(this::outputOfFailedRow).toList();
  }

  private Expression outputOfFailedRow(int position) {
    Expression output = outputs.get(position);
    if (carried.contains(position)) {
      return Catalyst.attributeOf(output);
    }
    boolean isDeferred =
        delivery == Delivery.ROWS_OR_INPUTS
            && position < outputs.size() - 1
            && !Catalyst.isTrivial(output);
    return isDeferred ? new Literal(null, output.dataType()) : output;
  }
}
