/// The primitives on the Vector API. Only this package imports the incubator module. Its per-type
/// classes come from the templates in `src/main/templates`.
@NullMarked
package dev.arrayfuse.internal.cpu.simd;

import org.jspecify.annotations.NullMarked;
