/// What the file formats share: errors, growable bytes, text and codecs.
@NullMarked
package dev.arrayfuse.internal.io;

import org.jspecify.annotations.NullMarked;
