/// A long run under load, to show that nothing leaks. The build does not start it by itself.
@NullMarked
package dev.arrayfuse.it.soak;

import org.jspecify.annotations.NullMarked;
