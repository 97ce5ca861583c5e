package dev.arrayfuse.internal.io.output;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/// A hidden file beside a target, which either takes the target's place or is deleted, also when
/// the JVM is told to stop.
final class PendingFile implements AutoCloseable {
  private final Path target;
  private final Path temporary;
  private final ExitHook cleaner;
  private final FileChannel channel;
  private boolean discarded;

  PendingFile(Path target) throws IOException {
    boolean replaces = Files.exists(target);
    if (replaces && !Files.isWritable(target)) {
      throw new AccessDeniedException(target.toString());
    }
    this.target = target;

    this.temporary = target.resolveSibling(temporaryName());
    // The hook comes first, so that the file never exists without it.
    this.cleaner = new ExitHook(this::discard);
    try {
      this.channel = create();
    } catch (IOException e) {
      cleaner.close();
      throw e;
    }
    if (replaces) {
      copyPermissions(target, temporary);
    }
  }

  static String temporaryName() {
    return ".arrayfuse-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp";
  }

  private synchronized FileChannel create() throws IOException {
    if (discarded) {
      throw new IOException("the program is stopping");
    }
    return FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
  }

  /// Before any data is written, so that a private file's successor is never open to others.
  static void copyPermissions(Path target, Path temporary) {
    PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
    PosixFileAttributeView own =
        Files.getFileAttributeView(temporary, PosixFileAttributeView.class);
    try {
      if (old != null && own != null) {
        own.setPermissions(old.readAttributes().permissions());
        own.setGroup(old.readAttributes().group());
        own.setOwner(old.readAttributes().owner());
      }
    } catch (IOException _) {
      // Only root can give a file away, and some file systems have no permissions.
    }
  }

  OutputStream stream() {
    return Channels.newOutputStream(channel);
  }

  void force() throws IOException {
    channel.force(true);
    channel.close();
  }

  void commit() throws IOException {
    Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
  }

  private synchronized void discard() {
    discarded = true;
    try {
      Files.deleteIfExists(temporary);
    } catch (IOException _) {
      // The folder has become unwritable, and nothing more can be done.
    }
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      discard();
      cleaner.close();
    }
  }
}
