package dev.arrayfuse.internal.perf.engine;

import dev.arrayfuse.ArrayFuseException;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/// A peer's jars, which are no dependency of ArrayFuse. The user's own Maven fetches them once,
/// with its mirrors and proxies, into a folder of the user's cache.
final class Jars {

  private Jars() {}

  /// The artifact and all that it needs.
  static List<Path> of(String group, String artifact, String version, Consumer<String> progress)
      throws IOException {
    Path folder = cache().resolve(artifact + "-" + version);
    if (list(folder).isEmpty()) {
      String coordinates = String.join(":", group, artifact, version);
      progress.accept("Fetching " + coordinates + " with Maven, into " + folder);
      try {
        fetch(pom(group, artifact, version), folder);
      } catch (ArrayFuseException | IOException e) {
        throw Subprocesses.failure(
            "Cannot fetch %s. Put mvn on the PATH, or put the jars in %s yourself.\n%s"
                .formatted(coordinates, folder, e.getMessage()),
            e);
      }
    }
    return list(folder);
  }

  /// It sees the jars and the JDK, and nothing of ArrayFuse's class path.
  static URLClassLoader loader(List<Path> jars) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars) {
      urls.add(jar.toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  private static String pom(String group, String artifact, String version) {
    return """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>dev.arrayfuse</groupId><artifactId>peer</artifactId><version>1</version>
        <dependencies>
          <dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>
        </dependencies>
      </project>
      """
        .formatted(group, artifact, version);
  }

  private static Path cache() {
    String home = Objects.requireNonNullElse(System.getenv("XDG_CACHE_HOME"), "");
    return (home.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(home))
        .resolve("arrayfuse/peers")
        .toAbsolutePath();
  }

  private static void fetch(String pom, Path folder) throws IOException {
    try (TemporaryFolder work = new TemporaryFolder(Files.createDirectories(cache()))) {
      Files.writeString(work.path().resolve("pom.xml"), pom);
      Subprocesses.output(
          new ProcessBuilder(
                  "mvn",
                  "--batch-mode",
                  "--quiet",
                  "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies",
                  "-DoutputDirectory=jars")
              .directory(work.path().toFile()));
      // Another run may have been quicker.
      if (list(folder).isEmpty()) {
        Files.move(work.path().resolve("jars"), folder, StandardCopyOption.ATOMIC_MOVE);
      }
    }
  }

  private static List<Path> list(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    }
  }
}
