/// Runs `arrayfuse perf`. Read `Race` first.
@NullMarked
package dev.arrayfuse.internal.perf;

import org.jspecify.annotations.NullMarked;
