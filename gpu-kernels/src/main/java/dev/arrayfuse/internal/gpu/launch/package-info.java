/// The little that a way of launching kernels must provide.
@NullMarked
package dev.arrayfuse.internal.gpu.launch;

import org.jspecify.annotations.NullMarked;
