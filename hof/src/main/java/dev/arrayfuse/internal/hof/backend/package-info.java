/// What a back end implements, and what it is given for each batch.
@NullMarked
package dev.arrayfuse.internal.hof.backend;

import org.jspecify.annotations.NullMarked;
