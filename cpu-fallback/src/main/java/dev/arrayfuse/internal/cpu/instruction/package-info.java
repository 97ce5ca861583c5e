/// What every instruction works with: registers, scratch memory, buffers, and the loop around it.
///
/// What makes nulls and ANSI checks cheap is decided for each tile: a [Register] may be uniform,
/// which the validity of a null-free tile is, and it knows the range of its integers, which proves
/// most overflow checks false.
@NullMarked
package dev.arrayfuse.internal.cpu.instruction;

import org.jspecify.annotations.NullMarked;
