/// Loads the classes that the CPU back end writes at run time.
@NullMarked
package dev.arrayfuse.internal.cpu.bytecode;

import org.jspecify.annotations.NullMarked;
