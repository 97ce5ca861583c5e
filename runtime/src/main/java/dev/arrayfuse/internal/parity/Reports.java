package dev.arrayfuse.internal.parity;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.arrayfuse.internal.expr.Escapes;
import dev.arrayfuse.internal.hof.backend.Device;
import dev.arrayfuse.internal.parity.Findings.Mismatch;
import dev.arrayfuse.internal.parity.Findings.Totals;
import dev.arrayfuse.internal.parity.Findings.Verdict;
import dev.arrayfuse.internal.parity.trial.Setup;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/// Writes [Findings] for people and for CI.
public final class Reports {
  private Reports() {}

  public static String text(Findings findings) {
    StringBuilder text = new StringBuilder();
    findings.mismatches().forEach(mismatch -> text.append(text(mismatch)).append('\n'));
    return text.append(summary(findings)).toString();
  }

  public static String text(Mismatch mismatch) {
    Difference difference = mismatch.difference();
    StringBuilder text = new StringBuilder(headline(mismatch)).append('\n');
    mismatch.select().forEach(entry -> line(text, "select", entry));
    line(text, "with", mismatch.settings());
    line(text, "schema", mismatch.schema());
    for (int row = 0; row < mismatch.rows().size(); row++) {
      line(text, "row " + row, mismatch.rows().get(row));
    }
    if (mismatch.rowCount() > mismatch.rows().size()) {
      line(text, "...", mismatch.rowCount() + " rows in all");
    }
    line(text, "note", mismatch.remark());
    line(text, "expected", difference.expected());
    line(text, "actual", difference.actual());
    line(text, "repeat", mismatch.command());
    return text.toString();
  }

  public static String json(Findings findings) {
    ObjectNode root = new ObjectMapper().createObjectNode();
    Totals totals = findings.totals();
    root.put("passed", findings.passed());
    ArrayNode backends = root.putArray("backends");
    findings.setup().backends().forEach(backend -> backends.add(backend.name()));
    Device device = findings.setup().device();
    if (device == null) {
      root.putNull("device");
    } else {
      root.putObject("device")
          .put("name", device.name())
          .put("launcher", device.launcher())
          .put("gpu", device.isGpu());
    }
    root.put("projections", totals.projections())
        .put("expressions", totals.expressions())
        .put("rows", totals.rows())
        .put("failedRows", totals.failedRows())
        .put("lambdas", totals.lambdas())
        .put("lambdasOnDevice", totals.lambdasOnDevice())
        .put("unmetRequirement", findings.unmetDemand().orElse(null));
    ArrayNode mismatches = root.putArray("mismatches");
    for (Mismatch mismatch : findings.mismatches()) {
      ObjectNode node =
          mismatches
              .addObject()
              .put("projection", mismatch.projection())
              .put("backend", mismatch.backend().name())
              .put("kind", kind(mismatch));
      mismatch.select().forEach(node.putArray("select")::add);
      node.put("settings", mismatch.settings())
          .put("schema", mismatch.schema())
          .put("rowCount", mismatch.rowCount());
      mismatch.rows().forEach(node.putArray("rows")::add);
      node.put("note", mismatch.remark())
          .put("expected", mismatch.difference().expected())
          .put("actual", mismatch.difference().actual())
          .put("command", mismatch.command());
    }
    return root.toPrettyString() + "\n";
  }

  public static String junitXml(Findings findings) {
    List<String> cases = new ArrayList<>();
    for (Verdict verdict : findings.verdicts()) {
      Mismatch mismatch = verdict.mismatch();
      String body =
          mismatch == null ? "" : failure(kind(mismatch), headline(mismatch), text(mismatch));
      cases.add(testCase(verdict.backend().name(), verdict.projection(), body));
    }
    Setup setup = findings.setup();
    Optional<String> unmet = findings.unmetDemand();
    boolean skipped = setup.device() == null && unmet.isEmpty();
    String device =
        skipped
            ? "<skipped message=\"%s\"/>".formatted(escape(deviceLine(findings)))
            : unmet.map(reason -> failure("device", reason, reason)).orElse("");
    cases.add(testCase("GPU", "device", device));
    return """
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuite name="arrayfuse.parity" tests="%s" failures="%s" errors="0" skipped="%s">
        %s  <system-out>%s</system-out>
        </testsuite>
        """
        .formatted(
            cases.size(),
            findings.mismatches().size() + (unmet.isPresent() ? 1 : 0),
            skipped ? 1 : 0,
            String.join("", cases),
            escape(summary(findings)));
  }

  private static String summary(Findings findings) {
    Totals totals = findings.totals();
    String backends =
        findings.setup().backends().stream().map(Enum::name).collect(Collectors.joining(" and "));
    int mismatches = findings.mismatches().size();
    return "Compared %s with REFERENCE: %s in %s, on %s, of which %s raise an error.\n%s\n%s%s: %s.\n"
        .formatted(
            backends.isEmpty() ? "nothing" : backends,
            count(totals.expressions(), "expression"),
            count(totals.projections(), "projection"),
            count(totals.rows(), "row"),
            String.format(Locale.ROOT, "%,d", totals.failedRows()),
            deviceLine(findings),
            findings.unmetDemand().map(reason -> reason + "\n").orElse(""),
            findings.passed() ? "PASSED" : "FAILED",
            mismatches == 1 ? "1 mismatch" : mismatches + " mismatches");
  }

  private static String deviceLine(Findings findings) {
    Device device = findings.setup().device();
    if (device == null) {
      return "GPU was not checked: " + findings.setup().whyNoDevice();
    }
    return String.format(
        Locale.ROOT,
        "%,d of %s ran on %s through %s%s.",
        findings.totals().lambdasOnDevice(),
        count(findings.totals().lambdas(), "lambda"),
        device.name(),
        device.launcher(),
        device.isGpu() ? "" : ", which is not a GPU");
  }

  private static String headline(Mismatch mismatch) {
    return "MISMATCH (%s) on %s in %s"
        .formatted(kind(mismatch), mismatch.backend(), mismatch.projection());
  }

  private static String kind(Mismatch mismatch) {
    return mismatch.difference().kind().name().toLowerCase(Locale.ROOT);
  }

  private static void line(StringBuilder text, String label, String value) {
    if (!value.isEmpty()) {
      // The command must stay as it is to be pasted.
      String shown =
          label.equals("repeat")
              ? value
              : Escapes.lines(value).replace("\n", "\n" + " ".repeat(12));
      text.append("  %-9s %s\n".formatted(label, shown));
    }
  }

  private static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  private static String testCase(String backend, String name, String body) {
    return "  <testcase classname=\"arrayfuse.parity.%s\" name=\"%s\">%s</testcase>\n"
        .formatted(backend, name, body);
  }

  private static String failure(String type, String message, String details) {
    return "<failure type=\"%s\" message=\"%s\">%s</failure>"
        .formatted(type, escape(message), escape(details));
  }

  /// XML cannot hold most control characters at all, even escaped.
  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replaceAll("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]", "?");
  }
}
