/// What an expression becomes in the IR, and how its arrays are walked. All else stands on this.
@NullMarked
package dev.arrayfuse.internal.hof.lower.value;

import org.jspecify.annotations.NullMarked;
