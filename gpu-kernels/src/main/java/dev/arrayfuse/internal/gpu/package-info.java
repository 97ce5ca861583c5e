/// The device back end. `kernel` writes the source, a `launch.Launcher` talks to the driver, and
/// this package runs each batch with the two.
@NullMarked
package dev.arrayfuse.internal.gpu;

import org.jspecify.annotations.NullMarked;
