package dev.arrayfuse.internal.spark.exec;

import java.io.Serializable;
import org.apache.spark.PartitionEvaluator;
import org.apache.spark.PartitionEvaluatorFactory;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import scala.collection.Iterator;

/// What Spark sends to each task of a node.
record TaskFactory<I, O>(NodeSpec spec, NodeMetrics metrics, Inlet<I> inlet, Outlet<O> outlet)
    implements PartitionEvaluatorFactory<I, O> {
  interface Inlet<I> extends Serializable {
    Feed<I> open(Iterator<I> source);
  }

  interface Outlet<O> extends Serializable {
    TaskIterator<O> open(TaskEvaluator evaluator);
  }

  @Override
  public PartitionEvaluator<I, O> createEvaluator() {
    return (_, sources) -> {
      TaskContext task = TaskContext.get();
      TaskIterator<O> output =
          outlet.open(new TaskEvaluator(task, spec, metrics, inlet.open(sources.head())));
      // Spark calls it when the task fails or is killed, too.
      task.addTaskCompletionListener((TaskCompletionListener) _ -> output.close());
      return output;
    };
  }
}
