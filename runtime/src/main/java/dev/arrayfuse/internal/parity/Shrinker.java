package dev.arrayfuse.internal.parity;

import dev.arrayfuse.Options;
import dev.arrayfuse.UserFunction;
import dev.arrayfuse.internal.parity.trial.Edits;
import dev.arrayfuse.internal.parity.trial.Sample;
import dev.arrayfuse.internal.parity.trial.Subject;
import dev.arrayfuse.internal.parity.trial.Trial;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Cuts a trial down for as long as it shows the same kind of difference.
final class Shrinker {
  /// A device takes seconds to build each attempt.
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  private final Referee referee;
  private final Subject subject;
  private final long start = System.nanoTime();
  private Trial trial;
  private Difference difference;
  private int cuts;

  Shrinker(Referee referee, Subject subject, Trial trial, Difference difference) {
    this.referee = referee;
    this.subject = subject;
    this.trial = trial;
    this.difference = difference;
  }

  Trial trial() {
    return trial;
  }

  Difference difference() {
    return difference;
  }

  void shrink() {
    int before;
    do {
      before = cuts;
      cutOutputs();
      cutRows();
      simplifyOptions();
      cutExpressions();
      cutColumns();
      while (trial
          .data()
          .simpler()
          .takeWhile(_ -> hasTime())
          .anyMatch(data -> adopt(trial.with(data)))) {
        cutRows();
      }
    } while (cuts > before);
  }

  private void cutOutputs() {
    trial = trial.with(Edits.onePerOutput(trial.select()));
    String output = difference.output();
    if (output != null) {
      List<String> needed = Edits.neededFor(trial.select(), output);
      if (!needed.isEmpty() && needed.size() < trial.select().size()) {
        adopt(trial.with(needed));
      }
    }
    for (int span = trial.select().size() / 2; span > 0; span /= 2) {
      for (int end = trial.select().size(); end > 0; end -= span) {
        List<String> rest = new ArrayList<>(trial.select());
        rest.subList(Math.max(0, end - span), end).clear();
        if (!rest.isEmpty()) {
          adopt(trial.with(rest));
        }
      }
    }
  }

  /// Only the ends are cut, which is all that a user's batch allows without a copy.
  private void cutRows() {
    int span = trial.data().rows() / 2;
    while (span > 0) {
      Sample data = trial.data();
      boolean cut =
          adopt(trial.with(data.slice(0, data.rows() - span)))
              || adopt(trial.with(data.slice(span, data.rows())));
      span = cut ? Math.min(span, trial.data().rows() / 2) : span / 2;
    }
  }

  private void simplifyOptions() {
    if (trial.options().topKeys().isPresent()) {
      Options all = forAllRows(trial.options());
      adopt(trial.with(trial.options().filter().map(all::withFilter).orElse(all)));
    }
    if (trial.options().filter().isPresent()) {
      adopt(trial.with(forAllRows(trial.options())));
    }
    if (trial.options().workers() > 1) {
      adopt(trial.with(trial.options().withWorkers(1)));
    }
    int usual = Options.defaults().minGroup();
    if (trial.options().minGroup() != usual) {
      adopt(trial.with(trial.options().withMinGroup(usual)));
    }
  }

  private void cutColumns() {
    List<String> used = referee.inputColumns(trial);
    int all = trial.data().read(referee.allocator(), batch -> batch.getFieldVectors().size());
    if (used.size() < all) {
      adopt(trial.with(trial.data().withColumns(used::contains)));
    }
  }

  /// After a cut it goes on from the same place, since what failed before will mostly fail again.
  private void cutExpressions() {
    List<List<String>> candidates = Edits.of(trial.select());
    for (int i = 0; i < candidates.size(); ) {
      if (adopt(trial.with(candidates.get(i)))) {
        candidates = Edits.of(trial.select());
      } else {
        i++;
      }
    }
  }

  private boolean adopt(Trial candidate) {
    Optional<Difference> found = hasTime() ? referee.judge(subject, candidate) : Optional.empty();
    if (found.isEmpty() || found.get().kind() != difference.kind()) {
      return false;
    }
    trial = candidate;
    difference = found.get();
    cuts++;
    return true;
  }

  private boolean hasTime() {
    return System.nanoTime() - start < PATIENCE.toNanos();
  }

  private static Options forAllRows(Options options) {
    Options copy =
        Options.defaults()
            .withAnsi(options.ansi())
            .withTimeZone(options.timeZone())
            .withWorkers(options.workers())
            .withMinGroup(options.minGroup())
            .withFallback(options.fallback())
            .withFixedSizeLists(options.fixedSizeLists());
    for (var parameter : options.parameters().entrySet()) {
      copy = copy.withParameter(parameter.getKey(), parameter.getValue());
    }
    for (var lookup : options.lookups().entrySet()) {
      copy = copy.withLookup(lookup.getKey(), lookup.getValue());
    }
    for (UserFunction function : options.functions()) {
      copy = copy.withFunction(function);
    }
    return copy;
  }
}
