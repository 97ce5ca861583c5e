/// Tests that see every module.
@NullMarked
package dev.arrayfuse.it;

import org.jspecify.annotations.NullMarked;
