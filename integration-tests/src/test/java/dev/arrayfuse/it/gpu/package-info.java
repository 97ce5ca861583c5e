/// The GPU back end through the public API, on whichever device and launcher the JVM finds.
@NullMarked
package dev.arrayfuse.it.gpu;

import org.jspecify.annotations.NullMarked;
