/// The `arrayfuse` command. [CommandRunner] parses the arguments and runs one class for each verb.
@NullMarked
package dev.arrayfuse.internal.cli;

import org.jspecify.annotations.NullMarked;
