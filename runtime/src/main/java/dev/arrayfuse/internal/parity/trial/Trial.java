package dev.arrayfuse.internal.parity.trial;

import dev.arrayfuse.Options;
import java.util.List;
import java.util.Map;

/// A projection and one batch to run it on.
public record Trial(List<String> select, Options options, Map<String, ?> parameters, Sample data) {
  public Trial with(List<String> otherSelect) {
    return new Trial(otherSelect, options, parameters, data);
  }

  public Trial with(Options otherOptions) {
    return new Trial(select, otherOptions, parameters, data);
  }

  public Trial with(Sample otherData) {
    return new Trial(select, options, parameters, otherData);
  }
}
