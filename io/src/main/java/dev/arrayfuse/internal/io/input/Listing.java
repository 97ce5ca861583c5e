package dev.arrayfuse.internal.io.input;

import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.output.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The data files that some paths stand for.
final class Listing {
  /// A file, and the `name=value` folders between it and the path that was given.
  ///
  /// @param wasNamed whether it is that path itself
  record Entry(Path file, List<String> partitionFolders, boolean wasNamed) {}

  private final List<Entry> entries = new ArrayList<>();

  /// Files of no bytes: parts that got no row, and the markers that storage tools leave.
  private final List<Path> emptyFiles = new ArrayList<>();

  /// The real paths of all the folders that were listed.
  private final Set<Path> folders = new HashSet<>();

  Listing(List<Path> paths) {
    for (Path path : paths) {
      try {
        if (Files.isDirectory(path)) {
          checkIsNoLog(path, paths);
          addFolder(path, List.of(), new HashSet<>(), committedFromAbove(path));
        } else {
          addFile(new Entry(path, List.of(), true));
        }
      } catch (IOException e) {
        throw Condition.readFailure(path.toString(), e);
      }
    }
    if (entries.isEmpty() && folders.isEmpty()) {
      // No marker is named on its own, so an empty file is then the input itself.
      emptyFiles.forEach(file -> entries.add(new Entry(file, List.of(), true)));
      emptyFiles.clear();
    }
  }

  List<Entry> entries() {
    return entries;
  }

  List<Path> emptyFiles() {
    return emptyFiles;
  }

  /// As `table/*` has it: the files beside the log would be read without regard to it.
  private static void checkIsNoLog(Path folder, List<Path> paths) throws IOException {
    if (paths.size() > 1
        && (folder.endsWith(SinkLog.FOLDER) || folder.endsWith(TableFormats.DELTA_LOG))) {
      throw new IOException("it is the log of a table. Give the table's folder, not what is in it");
    }
  }

  /// A folder may be one partition of a table whose log lies further up.
  private static @Nullable Set<Path> committedFromAbove(Path path) throws IOException {
    Path real = path.toRealPath();
    Path table = real;
    while (Partitions.isFolderName(String.valueOf(table.getFileName()))) {
      table = Objects.requireNonNull(table.getParent());
      TableFormats.refuse(table, path);
      if (Files.isDirectory(table.resolve(SinkLog.FOLDER))) {
        return SinkLog.committed(table).stream()
            .filter(file -> file.startsWith(real))
            .map(file -> path.resolve(real.relativize(file)))
            .collect(Collectors.toCollection(LinkedHashSet::new));
      }
    }
    return null;
  }

  /// @param committed the only files to take, where a log says so
  private void addFolder(
      Path folder, List<String> partitionFolders, Set<Path> above, @Nullable Set<Path> committed) {
    try {
      Path real = folder.toRealPath();
      if (!above.add(real)) {
        throw new IOException("it is a link to a folder that contains it");
      }
      folders.add(real);
      TableFormats.refuse(real, folder);
      boolean hasLog = Files.isDirectory(folder.resolve(SinkLog.FOLDER));
      Set<Path> wanted = hasLog ? SinkLog.committed(folder) : committed;
      if (wanted != null && (hasLog || above.size() == 1)) {
        checkPresent(wanted);
      }
      for (Path child : visibleChildren(folder)) {
        String name = child.getFileName().toString();
        if (Files.isDirectory(child)) {
          List<String> deeper = new ArrayList<>(partitionFolders);
          if (Partitions.isFolderName(name)) {
            deeper.add(name);
          }
          addFolder(child, deeper, above, wanted);
        } else if (wanted == null || wanted.contains(child)) {
          addFile(new Entry(child, partitionFolders, false));
        }
      }
      above.remove(real);
    } catch (IOException e) {
      throw Condition.readFailure(folder.toString(), e);
    }
  }

  private static void checkPresent(Set<Path> committed) {
    for (Path file : committed) {
      if (!Files.exists(file)) {
        throw Condition.PATH_NOT_FOUND.error(
            "Path does not exist: %s, which the log in %s lists.", file, SinkLog.FOLDER);
      }
    }
  }

  private static List<Path> visibleChildren(Path folder) throws IOException {
    try (Stream<Path> listed = Files.list(folder)) {
      return listed.filter(child -> !isHidden(child)).sorted().toList();
    }
  }

  private void addFile(Entry entry) throws IOException {
    if (Files.isRegularFile(entry.file) && Files.size(entry.file) == 0) {
      emptyFiles.add(entry.file);
    } else {
      entries.add(entry);
    }
  }

  /// Spark's rule, under which a partition column's name may start with an underscore.
  private static boolean isHidden(Path path) {
    String name = String.valueOf(path.getFileName());
    return name.startsWith(".")
        || (name.startsWith("_") && !name.contains("="))
        || name.endsWith("._COPYING_");
  }

  void checkNotOverwrittenBy(Path output) {
    try {
      Path target = Target.followLinks(output);
      for (Path file :
          Stream.concat(entries.stream().map(Entry::file), emptyFiles.stream()).toList()) {
        if (Target.replaces(target, file)) {
          throw Condition.UNSUPPORTED_OVERWRITE.error(
              "Cannot write %s: it %s the input %s.",
              output, Files.isDirectory(target) ? "holds" : "is also", file);
        }
      }
      Path folder = target;
      boolean isHidden = false;
      for (; !Files.isDirectory(folder); folder = Objects.requireNonNull(folder.getParent())) {
        isHidden |= isHidden(folder);
      }
      if (folders.contains(folder.toRealPath()) && !isHidden) {
        throw Condition.UNSUPPORTED_OVERWRITE.error(
            "Cannot write %s: it is inside the input folder %s.", output, folder);
      }
    } catch (IOException e) {
      throw Condition.writeFailure(output.toString(), e);
    }
  }
}
