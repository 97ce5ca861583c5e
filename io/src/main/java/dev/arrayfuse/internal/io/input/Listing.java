package dev.arrayfuse.internal.io.input;

import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.output.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// The data files that some paths stand for.
final class Listing {
  /// A file, and the `name=value` folders between it and the path that was given.
  record Entry(Path file, List<String> partitionFolders) {}

  private final List<Entry> entries = new ArrayList<>();

  /// The real paths of all the folders that were listed.
  private final Set<Path> folders = new HashSet<>();

  Listing(List<Path> paths) {
    for (Path path : paths) {
      add(path, List.of(), new HashSet<>());
    }
  }

  List<Entry> entries() {
    return entries;
  }

  private void add(Path path, List<String> partitionFolders, Set<Path> above) {
    if (!Files.isDirectory(path)) {
      entries.add(new Entry(path, partitionFolders));
      return;
    }
    try {
      Path real = path.toRealPath();
      if (!above.add(real)) {
        throw new IOException("it is a link to a folder that contains it");
      }
      folders.add(real);
      List<Path> children;
      try (Stream<Path> listed = Files.list(path)) {
        children = listed.filter(child -> !isHidden(child)).sorted().toList();
      }
      for (Path child : children) {
        List<String> deeper = new ArrayList<>(partitionFolders);
        String name = child.getFileName().toString();
        if (name.indexOf('=') > 0 && Files.isDirectory(child)) {
          deeper.add(name);
        }
        add(child, deeper, above);
      }
      above.remove(real);
    } catch (IOException e) {
      throw Condition.readFailure(path.toString(), e);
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
      if (Files.isRegularFile(target)) {
        for (Entry entry : entries) {
          if (Files.isSameFile(entry.file, target)) {
            throw Condition.UNSUPPORTED_OVERWRITE.error(
                "Cannot write %s: it is also the input %s.", output, entry.file);
          }
        }
      }
      Path folder = Files.isDirectory(target) ? target : target.getParent();
      if (folder != null
          && Files.isDirectory(folder)
          && folders.contains(folder.toRealPath())
          && !isHidden(target)) {
        throw Condition.UNSUPPORTED_OVERWRITE.error(
            "Cannot write %s: it is inside the input folder %s.", output, folder);
      }
    } catch (IOException e) {
      throw Condition.writeFailure(output.toString(), e);
    }
  }
}
