/// The CPU back end. A loop is a short program of precompiled primitives, run over tiles whose
/// temporaries stay in the L1 cache.
@NullMarked
package dev.arrayfuse.internal.cpu;

import org.jspecify.annotations.NullMarked;
