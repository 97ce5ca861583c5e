package dev.arrayfuse.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.arrayfuse.internal.runtime.bind.JvmFlags;
import dev.arrayfuse.internal.runtime.place.Devices;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The jar as users get it, beside nothing but Spark.
class ShippedJarIT {
  private static final Path JAR = Path.of(System.getProperty("arrayfuse.spark.jar"));
  private static final String QUICK_JVM =
      "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
          + (JvmFlags.NEEDS_PREVIEW ? " --enable-preview" : "");

  @TempDir Path home;

  @Test
  void holdsNothingThatSparkShips() throws IOException {
    Set<String> ours = files(JAR);
    assertTrue(ours.contains("org/lwjgl/opencl/CL.class"));
    ours.remove(JarFile.MANIFEST_NAME);
    ours.removeIf(name -> name.matches("META-INF/(LICENSE|NOTICE).*"));
    for (Path jar : sparkJars()) {
      assertEquals(List.of(), files(jar).stream().filter(ours::contains).toList(), jar.toString());
    }
  }

  @Test
  void anyJdkCanLoadTheEntry() throws IOException {
    try (JarFile jar = new JarFile(JAR.toFile());
        DataInputStream entry =
            new DataInputStream(
                jar.getInputStream(jar.getEntry(fileOf(ArrayFuseExtensions.class))))) {
      entry.skipNBytes(6);
      assertEquals(52, entry.readShort(), "the class file version of Java 8");
    }
  }

  @Test
  void runsAJobOnRealExecutors() throws IOException, InterruptedException {
    Path jars = Files.createDirectory(home.resolve("jars"));
    for (Path jar : sparkJars()) {
      Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
    }
    Files.createFile(home.resolve("RELEASE"));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    Collections.addAll(command, JavaModuleOptions.defaultModuleOptionArray());
    Collections.addAll(command, QUICK_JVM.split(" ", -1));
    Collections.addAll(
        command, "-cp", jars + File.separator + "*", "org.apache.spark.deploy.SparkSubmit");
    Collections.addAll(command, "--master", "local-cluster[2,1,1024]", "--jars", JAR.toString());
    for (String setting :
        List.of(
            "spark.sql.extensions=dev.arrayfuse.spark.ArrayFuseExtensions",
            "spark.executor.extraJavaOptions=" + QUICK_JVM,
            "spark.memory.offHeap.enabled=true",
            "spark.memory.offHeap.size=256m",
            "spark.unsafe.exceptionOnMemoryLeak=true",
            "spark.driver.host=127.0.0.1",
            "spark.ui.enabled=false",
            "spark.master.rest.enabled=false",
            "spark.sql.shuffle.partitions=2")) {
      Collections.addAll(command, "--conf", setting);
    }
    Collections.addAll(command, "--class", ClusterJob.class.getName(), jobJar().toString());
    Collections.addAll(command, home.resolve("data").toString(), "auto");
    if (Boolean.getBoolean("arrayfuse.requireDevice") || !Devices.discover().devices().isEmpty()) {
      command.add("gpu");
    }
    try {
      run(new ProcessBuilder(command));
    } finally {
      // JUnit warns of each link that it has to delete.
      for (Path jar : sparkJars()) {
        Files.delete(jars.resolve(jar.getFileName()));
      }
    }
  }

  private void run(ProcessBuilder submit) throws IOException, InterruptedException {
    Path log = home.resolve("log");
    submit.directory(home.toFile()).redirectErrorStream(true).redirectOutput(log.toFile());
    submit.environment().put("JAVA_HOME", System.getProperty("java.home"));
    submit.environment().put("SPARK_HOME", home.toString());
    submit.environment().put("SPARK_SCALA_VERSION", "2.13");
    submit.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    submit.environment().put("SPARK_LOCAL_HOSTNAME", "localhost");
    Process process = submit.start();
    try {
      boolean ended = process.waitFor(10, TimeUnit.MINUTES);
      String output = Files.readString(log).replaceAll("(?m)^.* INFO .*\\R", "");
      assertTrue(ended, output);
      assertEquals(0, process.exitValue(), output);
      assertFalse(output.contains("ArrayFuse"), "it has nothing to warn of:\n" + output);
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  private Path jobJar() throws IOException {
    Path jar = home.resolve("job.jar");
    String name = fileOf(ClusterJob.class);
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        InputStream bytes = ClusterJob.class.getResourceAsStream("/" + name)) {
      out.putNextEntry(new JarEntry(name));
      bytes.transferTo(out);
    }
    return jar;
  }

  private static String fileOf(Class<?> type) {
    return type.getName().replace('.', '/') + ".class";
  }

  /// This test's class path, without ArrayFuse and what it brings.
  private static List<Path> sparkJars() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .map(Path::of)
        .filter(
            path ->
                path.getFileName().toString().matches("(?!arrayfuse|lwjgl|jspecify|asm-).*\\.jar"))
        .toList();
  }

  private static Set<String> files(Path path) throws IOException {
    try (JarFile jar = new JarFile(path.toFile())) {
      return jar.stream()
          .filter(entry -> !entry.isDirectory())
          .map(JarEntry::getName)
          .collect(Collectors.toSet());
    }
  }
}
