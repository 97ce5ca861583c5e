/// Chooses the CPU or a GPU for each fragment, and explains it. Start with [Dispatcher].
@NullMarked
package dev.arrayfuse.internal.runtime.place;

import org.jspecify.annotations.NullMarked;
