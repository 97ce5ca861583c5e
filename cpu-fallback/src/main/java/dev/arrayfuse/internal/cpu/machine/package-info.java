/// Turns a program into instructions, and runs them tile by tile. [Machine] is the way in, and
/// [LoopCompiler] compiles each loop.
@NullMarked
package dev.arrayfuse.internal.cpu.machine;

import org.jspecify.annotations.NullMarked;
