/// The node that ArrayFuse puts into Spark's plans, and what it does in a task.
@NullMarked
package dev.arrayfuse.internal.spark.exec;

import org.jspecify.annotations.NullMarked;
