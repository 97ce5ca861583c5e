/// Arrow IPC files and streams, on Arrow's flatbuffer classes.
///
/// Arrow Java's own readers allocate whatever size a file claims, check no offsets and cannot skip
/// a column. Its writers cannot slice, or take a dictionary that changes within a file.
@NullMarked
package dev.arrayfuse.internal.io.ipc;

import org.jspecify.annotations.NullMarked;
