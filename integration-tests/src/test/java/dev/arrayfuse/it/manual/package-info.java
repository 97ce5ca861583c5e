/// Runs the manual's examples, and follows its links.
@NullMarked
package dev.arrayfuse.it.manual;

import org.jspecify.annotations.NullMarked;
