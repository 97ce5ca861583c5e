/// What is timed: ArrayFuse and its peers, each a `Contender`.
@NullMarked
package dev.arrayfuse.internal.perf.engine;

import org.jspecify.annotations.NullMarked;
