/// The instructions that feed a sink: stores, reductions, ordered folds, tables and orders.
@NullMarked
package dev.arrayfuse.internal.cpu.sink;

import org.jspecify.annotations.NullMarked;
