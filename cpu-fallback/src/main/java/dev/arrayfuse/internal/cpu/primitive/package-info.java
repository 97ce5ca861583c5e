/// The loops over one tile of native memory, and their plain Java forms.
///
/// A primitive may read and write up to `OutputBuffer.SLACK` values past the ones that it is given,
/// so that it needs no scalar tail. Booleans are bitmaps of whole words, whose bits past the end
/// are garbage.
@NullMarked
package dev.arrayfuse.internal.cpu.primitive;

import org.jspecify.annotations.NullMarked;
