/// Launches kernels through an OpenCL driver, with LWJGL.
@NullMarked
package dev.arrayfuse.internal.gpu.opencl;

import org.jspecify.annotations.NullMarked;
