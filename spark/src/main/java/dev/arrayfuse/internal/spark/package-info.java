/// The Spark plugin.
@NullMarked
package dev.arrayfuse.internal.spark;

import org.jspecify.annotations.NullMarked;
