package dev.arrayfuse.internal.perf.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/// A process that answers each line of URL-encoded words with a line that starts with [#REPLY]. It
/// ends when its input does.
public final class Dialogue implements AutoCloseable {
  /// Tells a reply from the warnings that a JVM prints on the same stream.
  public static final String REPLY = "reply ";

  private static final int LOG_CHARACTERS = 3000;

  private final String name;
  private final TemporaryFolder folder = new TemporaryFolder();
  private final Path log = folder.path().resolve("log");
  private final Process process;
  private final PrintWriter requests;
  private final BufferedReader replies;

  /// @param name the subject of a sentence on its failure
  public Dialogue(String name, ProcessBuilder command) throws IOException {
    this.name = name;
    try {
      process = command.redirectError(log.toFile()).start();
    } catch (IOException | RuntimeException e) {
      folder.close();
      throw e;
    }
    requests = new PrintWriter(process.outputWriter(UTF_8), true);
    replies = process.inputReader(UTF_8);
  }

  public String ask(String... words) throws IOException {
    requests.println(
        Stream.of(words).map(word -> URLEncoder.encode(word, UTF_8)).collect(joining(" ")));
    return awaitReply();
  }

  public String awaitReply() throws IOException {
    StringBuilder printed = new StringBuilder();
    for (String line = replies.readLine(); line != null; line = replies.readLine()) {
      if (line.startsWith(REPLY)) {
        return line.substring(REPLY.length());
      }
      printed.append(line).append('\n');
    }
    // A JVM that cannot start says why on standard output.
    String all = new String(Files.readAllBytes(log), UTF_8) + printed;
    throw Subprocesses.failure(name + " failed:\n" + cause(all), null);
  }

  private static String cause(String log) {
    int thrown = log.lastIndexOf("Exception in thread");
    int from = thrown >= 0 ? thrown : Math.max(0, log.length() - LOG_CHARACTERS);
    return log.substring(from, Math.min(log.length(), from + LOG_CHARACTERS)).strip();
  }

  @Override
  public void close() {
    requests.close();
    process.onExit().completeOnTimeout(process, 20, TimeUnit.SECONDS).join().destroyForcibly();
    folder.close();
  }
}
