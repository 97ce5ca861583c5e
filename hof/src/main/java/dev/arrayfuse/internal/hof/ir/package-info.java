/// The kernel IR: typed values in SSA form, each computed once for every position of its [Domain].
///
/// Validity and failure are plain `BOOL` values, so no operation knows of nulls or errors. Every
/// operation is total: it has a result for any operands, and a back end may run it on garbage.
@NullMarked
package dev.arrayfuse.internal.hof.ir;

import org.jspecify.annotations.NullMarked;
