package dev.arrayfuse.internal.io.input;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/// Counts the files and row groups that a filter excludes. Any thread may add to it.
public final class Skips {
  private final int allFiles;
  private int files;
  private long groups;
  private long allGroups;

  Skips(int allFiles) {
    this.allFiles = allFiles;
  }

  synchronized void addFile() {
    files++;
  }

  synchronized void addGroups(List<Boolean> kept) {
    groups += Collections.frequency(kept, false);
    allGroups += kept.size();
  }

  /// As in `9 of 10 files and 3 of 4 row groups`. Empty if there are none.
  public synchronized Optional<String> describe() {
    List<String> parts = new ArrayList<>();
    if (files > 0) {
      parts.add(share(files, allFiles, "file"));
    }
    if (groups > 0) {
      parts.add(share(groups, allGroups, "row group"));
    }
    return parts.isEmpty() ? Optional.empty() : Optional.of(String.join(" and ", parts));
  }

  private static String share(long part, long all, String unit) {
    return String.format(Locale.ROOT, "%,d of %,d %s%s", part, all, unit, all == 1 ? "" : "s");
  }
}
