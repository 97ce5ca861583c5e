package dev.arrayfuse.internal.perf.report;

import java.util.List;

/// A table of plain text, which each format escapes in its own way.
///
/// @param note what the figures mean, with code between backticks. It holds nothing of the user's.
/// @param labels how many columns at the left hold words. The others are aligned as numbers.
public record Section(
    String title, String note, int labels, List<String> header, List<List<String>> rows) {}
