/// Launches the same kernels through the device contexts of TornadoVM's OpenCL and CUDA back ends.
///
/// Its task graphs are not used. They send an array only whole, fetch it only into itself, and keep
/// it on the device only for one plan, so every byte would be copied on the host, and no two
/// projectors could share a resident table.
@NullMarked
package dev.arrayfuse.internal.gpu.tornado;

import org.jspecify.annotations.NullMarked;
