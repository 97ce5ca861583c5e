/// Runs a program tile by tile. [Machine] is the way in, and [LoopCompiler] turns each loop into
/// instructions.
///
/// What makes nulls and ANSI checks cheap is decided for each tile: a [Register] may be uniform,
/// which the validity of a null-free tile is, and it knows the range of its integers, which proves
/// most overflow checks false.
@NullMarked
package dev.arrayfuse.internal.cpu.machine;

import org.jspecify.annotations.NullMarked;
