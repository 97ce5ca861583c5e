/// The ways in: [Projectors] for the library, and [MarkingProjector] for a host engine.
///
/// A call goes down through `stream`, `place`, `exec`, `compile` and `bind`. Each of those uses
/// only the ones after it.
@NullMarked
package dev.arrayfuse.internal.runtime;

import org.jspecify.annotations.NullMarked;
