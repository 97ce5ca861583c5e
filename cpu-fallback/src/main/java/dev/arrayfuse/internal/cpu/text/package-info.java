/// Strings in native memory, as the string functions read and write them.
@NullMarked
package dev.arrayfuse.internal.cpu.text;

import org.jspecify.annotations.NullMarked;
