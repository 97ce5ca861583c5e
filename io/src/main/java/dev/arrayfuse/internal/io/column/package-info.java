/// Arrow data as plain buffers, which every format reads into and writes from.
///
/// A field here always has the type of its values, also when it is dictionary-encoded, as in an IPC
/// message. `Vectors` converts from and to Arrow Java's vectors.
@NullMarked
package dev.arrayfuse.internal.io.column;

import org.jspecify.annotations.NullMarked;
