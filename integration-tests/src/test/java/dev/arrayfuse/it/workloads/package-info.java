/// The four headline workloads: their data, their checksums and their benchmark.
@NullMarked
package dev.arrayfuse.it.workloads;

import org.jspecify.annotations.NullMarked;
