/// Launches the same kernels through TornadoVM, as prebuilt tasks. It is compiled only where
/// `TORNADOVM_HOME` names an SDK.
@NullMarked
package dev.arrayfuse.internal.gpu.tornado;

import org.jspecify.annotations.NullMarked;
