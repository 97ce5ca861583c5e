/// Where output goes, and which writer writes it.
@NullMarked
package dev.arrayfuse.internal.io.output;

import org.jspecify.annotations.NullMarked;
