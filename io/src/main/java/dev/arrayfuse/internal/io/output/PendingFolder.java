package dev.arrayfuse.internal.io.output;

import dev.arrayfuse.internal.io.Condition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/// A hidden folder of partitions, which either takes the target's place or is deleted, also when
/// the JVM is told to stop. It replaces only an earlier output all of whose partitions it has too.
public final class PendingFolder implements Destination {
  private static final String DONE = "_SUCCESS";

  private final String name;
  private final Path target;
  private final Path temporary;
  private final ExitHook cleaner;
  private boolean discarded;

  public PendingFolder(Path path) throws IOException {
    this.name = path.toString();
    Path linked = Target.followLinks(path);
    this.target = Files.exists(linked) ? linked.toRealPath() : linked.normalize();
    if (Files.exists(target) && !Files.isDirectory(target)) {
      throw new IOException("it is a file, and partitions need a folder");
    }
    checkHoldsNothingElse(_ -> true);
    // Missing parents are made only by the commit.
    Path above = Objects.requireNonNull(target.getParent());
    while (!Files.exists(above)) {
      above = Objects.requireNonNull(above.getParent());
    }
    this.temporary = above.resolve(PendingFile.temporaryName());
    this.cleaner = new ExitHook(this::discard);
    try {
      createFolder("");
    } catch (IOException e) {
      cleaner.close();
      throw e;
    }
    if (Files.exists(target)) {
      PendingFile.copyPermissions(target, temporary);
    }
  }

  /// @param isRewritten whether the new output has the partition of that folder
  private void checkHoldsNothingElse(Predicate<Path> isRewritten) throws IOException {
    try (Stream<Path> old = Files.exists(target) ? Files.walk(target) : Stream.empty()) {
      Optional<Path> other = old.skip(1).filter(path -> !isOwn(path, isRewritten)).findFirst();
      if (other.isPresent()) {
        throw Condition.UNSUPPORTED_OVERWRITE.error(
            "Cannot write %s: it holds other data, such as %s, which would be lost. Give a new folder, or delete this one.",
            name, target.relativize(other.get()));
      }
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private boolean isOwn(Path path, Predicate<Path> isRewritten) {
    String last = String.valueOf(path.getFileName());
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      return last.indexOf('=') > 0 && isRewritten.test(target.relativize(path));
    }
    return last.matches("part-\\d+-arrayfuse\\..+")
        || (last.equals(DONE) && path.toFile().length() == 0);
  }

  private synchronized Path createFolder(String partition) throws IOException {
    if (discarded) {
      throw new IOException("the program is stopping");
    }
    try {
      return Files.createDirectories(temporary.resolve(partition));
    } catch (InvalidPathException e) {
      throw new IOException("this system cannot name a folder " + partition, e);
    }
  }

  /// @param number orders the files of a partition
  synchronized FileChannel create(String partition, int number, String suffix) throws IOException {
    Path file =
        createFolder(partition)
            .resolve(String.format(Locale.ROOT, "part-%05d-arrayfuse%s", number, suffix));
    return FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean isDirect() {
    return false;
  }

  @Override
  public synchronized void finish() throws IOException {
    Files.createFile(createFolder("").resolve(DONE));
    checkHoldsNothingElse(partition -> Files.isDirectory(temporary.resolve(partition)));
  }

  /// No system swaps two folders in one step, so the old one first moves aside.
  @Override
  public synchronized void commit() throws IOException {
    checkHoldsNothingElse(partition -> Files.isDirectory(temporary.resolve(partition)));
    Files.createDirectories(Objects.requireNonNull(target.getParent()));
    Path old = target.resolveSibling(PendingFile.temporaryName());
    boolean replaces = Files.exists(target);
    if (replaces) {
      Files.move(target, old, StandardCopyOption.ATOMIC_MOVE);
    }
    try {
      Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      if (replaces) {
        Files.move(old, target, StandardCopyOption.ATOMIC_MOVE);
      }
      throw e;
    }
    delete(old);
  }

  private synchronized void discard() {
    discarded = true;
    delete(temporary);
  }

  private static void delete(Path folder) {
    try {
      if (Files.exists(folder)) {
        PathUtils.deleteDirectory(folder);
      }
    } catch (IOException _) {
      // It has become unwritable, and nothing more can be done.
    }
  }

  @Override
  public void close() {
    discard();
    cleaner.close();
  }
}
