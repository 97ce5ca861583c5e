/// Targets for Jazzer, and tests of what it has found. Bad input may be refused, and nothing else.
@NullMarked
package dev.arrayfuse.it.fuzz;

import org.jspecify.annotations.NullMarked;
