/// The parity harness: runs a [Trial] on the reference and on other back ends, compares all that a
/// caller can see, and shrinks what differs.
@NullMarked
package dev.arrayfuse.internal.parity;

import org.jspecify.annotations.NullMarked;
