/// What was measured, and its forms: Markdown, JSON, HTML and SVG.
@NullMarked
package dev.arrayfuse.internal.perf.report;

import org.jspecify.annotations.NullMarked;
