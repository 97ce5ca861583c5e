/// Reads CSV as spreadsheets save it. Commons CSV parses the records.
@NullMarked
package dev.arrayfuse.internal.io.csv;

import org.jspecify.annotations.NullMarked;
