/// The cases that are timed, their data and their checksums.
@NullMarked
package dev.arrayfuse.internal.perf.workload;

import org.jspecify.annotations.NullMarked;
