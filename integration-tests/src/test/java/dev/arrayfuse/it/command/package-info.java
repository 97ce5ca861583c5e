/// The packaged command as a process, the script that builds it, and the examples.
@NullMarked
package dev.arrayfuse.it.command;

import org.jspecify.annotations.NullMarked;
