/// The CPU back end. A loop runs over tiles, as precompiled primitives until generated code is
/// faster.
@NullMarked
package dev.arrayfuse.internal.cpu;

import org.jspecify.annotations.NullMarked;
