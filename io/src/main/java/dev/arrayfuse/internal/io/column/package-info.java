/// What every format shares: batches of columns, the fields that describe them, and values as text
/// or as another type.
///
/// A field here has the type of its values, also when it is dictionary-encoded, as in an IPC
/// message.
@NullMarked
package dev.arrayfuse.internal.io.column;

import org.jspecify.annotations.NullMarked;
