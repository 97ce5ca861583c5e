/// Reads ahead, cuts morsels, and delivers their results in order. Start with [ResultReader].
@NullMarked
package dev.arrayfuse.internal.runtime.stream;

import org.jspecify.annotations.NullMarked;
