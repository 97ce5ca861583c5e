/// The four headline workloads' plans and checksums.
@NullMarked
package dev.arrayfuse.it.workloads;

import org.jspecify.annotations.NullMarked;
