/// The one checked view of Arrow buffers, and the way back to vectors.
///
/// A [Shape] says once how a field is laid out. A [Column] is one vector's buffers, checked against
/// its shape. A [Selection] picks positions of a column; a [View] decodes those into the flat
/// buffers that back ends read, and a [Copier] makes a new column of them in the same layout.
@NullMarked
package dev.arrayfuse.internal.columnar;

import org.jspecify.annotations.NullMarked;
