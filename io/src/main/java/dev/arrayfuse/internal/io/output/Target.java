package dev.arrayfuse.internal.io.output;

import dev.arrayfuse.internal.io.Condition;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/// A place for bytes: a file that is replaced whole, a device, or the caller's stream.
public final class Target implements Destination {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int MAX_LINKS = 40;

  private final String name;
  private final OutputStream stream;
  private final @Nullable AutoCloseable owned;

  private Target(String name, OutputStream raw, @Nullable AutoCloseable owned) {
    this.name = name;
    this.stream = new BufferedOutputStream(raw, BUFFER_BYTES);
    this.owned = owned;
  }

  public static Target of(OutputStream stream, String name) {
    return new Target(
        name, stream instanceof PrintStream print ? new Checked(print) : stream, null);
  }

  public static Target open(Path path) {
    try {
      Path file = followLinks(path);
      if (Files.isDirectory(file)) {
        throw new IOException("it is a folder");
      }
      if (isDevice(file)) {
        // Appending keeps what the shell's `>>` has already put behind /dev/stdout.
        OutputStream device = Files.newOutputStream(file, StandardOpenOption.APPEND);
        return new Target(path.toString(), device, device);
      }
      PendingFile pending = new PendingFile(file);
      return new Target(path.toString(), pending.stream(), pending);
    } catch (IOException e) {
      throw Condition.writeFailure(path.toString(), e);
    }
  }

  /// The file that a write to the path reaches, which need not exist. The link that stands for an
  /// open file descriptor is not followed: that file is written where it is.
  public static Path followLinks(Path path) throws IOException {
    Path file = path.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(file) && !isDescriptor(file); links++) {
      if (links == MAX_LINKS) {
        throw new FileSystemException(path.toString(), null, "too many symbolic links");
      }
      file = file.resolveSibling(Files.readSymbolicLink(file));
    }
    return file;
  }

  /// Whether the path leads to a device, a pipe or an open file, which is written where it is.
  public static boolean isDirect(Path path) {
    try {
      return isDevice(followLinks(path));
    } catch (IOException e) {
      throw Condition.writeFailure(path.toString(), e);
    }
  }

  /// Whether to write the target, a file or a folder, would take that file away.
  public static boolean replaces(Path target, Path file) throws IOException {
    if (!Files.exists(target) || !Files.isRegularFile(file)) {
      return false;
    }
    return Files.isDirectory(target)
        ? file.toRealPath().startsWith(target.toRealPath())
        : Files.isSameFile(file, target);
  }

  static boolean isDevice(Path file) throws IOException {
    return Files.exists(file)
        && !Files.isDirectory(file)
        && (!Files.isRegularFile(file) || isDescriptor(file));
  }

  private static boolean isDescriptor(Path file) throws IOException {
    Path folder = file.getParent();
    return folder != null && folder.toRealPath().toString().matches("/dev/fd|/proc/.*/fd");
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean isDirect() {
    return !(owned instanceof PendingFile);
  }

  public OutputStream stream() {
    return stream;
  }

  @Override
  public void finish() throws IOException {
    stream.flush();
    if (owned instanceof PendingFile pending) {
      pending.force();
    }
  }

  @Override
  public void commit() throws IOException {
    if (owned instanceof PendingFile pending) {
      pending.commit();
    }
  }

  @Override
  public void close() {
    try {
      if (owned != null) {
        owned.close();
      }
    } catch (Exception _) {
      // All was flushed, or is being thrown away because of an error that this must not hide.
    }
  }

  /// Turns the failures that a print stream swallows back into exceptions.
  private static final class Checked extends OutputStream {
    private final PrintStream out;

    Checked(PrintStream out) {
      this.out = out;
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
      flush();
    }

    @Override
    public void write(byte[] bytes, int offset, int size) throws IOException {
      out.write(bytes, offset, size);
      flush();
    }

    @Override
    public void flush() throws IOException {
      if (out.checkError()) {
        throw new IOException("Broken pipe, or another error that the stream hides");
      }
    }
  }
}
