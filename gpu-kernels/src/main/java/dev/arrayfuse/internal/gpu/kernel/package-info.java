/// Turns a program into kernel source and the commands that run it. Nothing here touches a device.
///
/// The call, the rows, and each loop directly inside the rows are *levels*: they get a work-item
/// for each position. Deeper loops run serially inside a work-item. A level runs in *passes*, since
/// a scan or a reduction must finish before its result is used, and a pass is launched as one
/// *stage*, or as several if its reductions do not fit local memory together.
///
/// Start with [KernelGenerator].
@NullMarked
package dev.arrayfuse.internal.gpu.kernel;

import org.jspecify.annotations.NullMarked;
