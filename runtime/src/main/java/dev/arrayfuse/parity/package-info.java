/// Checks that the back ends give the reference evaluator's answers. Start with [Parity].
@NullMarked
package dev.arrayfuse.parity;

import org.jspecify.annotations.NullMarked;
