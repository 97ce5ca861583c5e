/// One projection on one batch, and what a back end makes of it.
@NullMarked
package dev.arrayfuse.internal.parity.trial;

import org.jspecify.annotations.NullMarked;
