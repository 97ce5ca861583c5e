/// Limits, faults, interrupts and hostile text.
@NullMarked
package dev.arrayfuse.it.safety;

import org.jspecify.annotations.NullMarked;
