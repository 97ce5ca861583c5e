package dev.arrayfuse.internal.cli;

import dev.arrayfuse.internal.io.Condition;
import dev.arrayfuse.internal.io.output.Target;
import dev.arrayfuse.io.Input;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Refuses to write a file that the command also reads, or writes for another purpose, by any name,
/// link or redirection.
final class Overwrites {
  private record Claim(Path file, String role) {}

  private final Console console;
  private final List<Claim> claims = new ArrayList<>();
  private final @Nullable Input input;

  /// For a command that reads nothing.
  Overwrites(Console console) {
    this.console = console;
    this.input = null;
  }

  Overwrites(Console console, Input input, InputFlags inputFlags, SelectFlags selectFlags) {
    this.console = console;
    this.input = input;
    selectFlags.files.forEach(saved -> claims.add(new Claim(saved.file(), "the --select-file")));
    if (inputFlags.readsStandardInput()) {
      console.pathOf(Console.IN).ifPresent(file -> claims.add(new Claim(file, Console.IN_NAME)));
    }
  }

  /// Notes a file that `flag` names for reading.
  void protect(String flag, Path file) {
    claims.add(new Claim(file, "the " + flag + " file"));
  }

  /// Adds the files of the lookup tables to those that are read.
  Overwrites protecting(LookupFiles lookups) {
    lookups.files().forEach(file -> claims.add(new Claim(file, "a --lookup file")));
    return this;
  }

  /// Checks a file that `flag` names against the inputs and the files claimed before it.
  void claim(String flag, Path argument) {
    Optional<Path> file =
        Console.isStandard(argument)
            ? console.pathOf(Console.OUT).filter(Files::isRegularFile)
            : Optional.of(argument);
    if (file.isPresent()) {
      claims.add(Failure.blamingCommand(() -> checked(flag, file.get(), argument)));
    }
  }

  private Claim checked(String flag, Path file, Path argument) {
    if (input != null) {
      input.checkNotOverwrittenBy(file);
    }
    String name = OutputFlags.nameOf(argument);
    try {
      for (Claim claim : claims) {
        if (Files.isDirectory(file) && Target.replaces(file, claim.file())) {
          throw Condition.UNSUPPORTED_OVERWRITE.error(
              "Cannot write %s: it holds %s.", name, claim.role());
        }
        if (isSame(claim.file(), file)) {
          throw Condition.UNSUPPORTED_OVERWRITE.error(
              "Cannot write %s: it is also %s.", name, claim.role());
        }
      }
    } catch (IOException e) {
      throw Condition.writeFailure(name, e);
    }
    return new Claim(file, "the " + flag + " file");
  }

  /// A device, such as `/dev/null`, may be named twice.
  private static boolean isSame(Path first, Path second) throws IOException {
    if (Files.exists(first) || Files.exists(second)) {
      return Files.isRegularFile(first)
          && Files.isRegularFile(second)
          && Files.isSameFile(first, second);
    }
    return place(first).equals(place(second));
  }

  /// Where a file that does not exist yet would be made.
  private static Path place(Path file) throws IOException {
    Path target = Target.followLinks(file);
    Path folder = target.getParent();
    return folder != null && Files.isDirectory(folder)
        ? folder.toRealPath().resolve(target.getFileName())
        : target;
  }
}
