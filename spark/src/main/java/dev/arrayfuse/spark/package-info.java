/// The plugin for Apache Spark.
@NullMarked
package dev.arrayfuse.spark;

import org.jspecify.annotations.NullMarked;
