package dev.arrayfuse.internal.perf.report;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.arrayfuse.ArrayFuseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// A report as JSON, and back.
public final class Json {
  private static final JsonMapper MAPPER =
      JsonMapper.builder().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES).build();

  private Json() {}

  public static String of(Report report) {
    return MAPPER.valueToTree(report).toPrettyString() + "\n";
  }

  public static Report read(Path file) {
    try {
      Report report = MAPPER.readValue(Files.readAllBytes(file), Report.class);
      if (!isComparable(report)) {
        throw notAReport(file, "a part of it is missing", null);
      }
      return report;
    } catch (NoSuchFileException e) {
      throw new ArrayFuseException("PATH_NOT_FOUND", "There is no file " + file + ".", e);
    } catch (JacksonException e) {
      throw notAReport(file, e.getOriginalMessage().lines().findFirst().orElse(""), e);
    } catch (IOException e) {
      throw notAReport(file, "it cannot be read (" + e.getMessage() + ")", e);
    }
  }

  /// Whether it has all that a [Comparison] reads. JSON may have a null anywhere.
  private static boolean isComparable(@Nullable Report report) {
    return report != null
        && report.machine() != null
        && report.setup() != null
        && all(
            report.cases(),
            result ->
                result.name() != null
                    && result.select() != null
                    && result.bytes() >= 0
                    && all(
                        result.measurements(),
                        each ->
                            each.engine() != null
                                && all(each.warmMs(), time -> time > 0)
                                && !each.warmMs().isEmpty()));
  }

  private static <T> boolean all(@Nullable List<T> list, Predicate<T> test) {
    return list != null && list.stream().allMatch(each -> each != null && test.test(each));
  }

  private static ArrayFuseException notAReport(Path file, String why, @Nullable Throwable cause) {
    return new ArrayFuseException(
        "FAILED_READ_FILE",
        "%s is not a report of 'arrayfuse perf --json': %s.".formatted(file, why),
        cause);
  }
}
