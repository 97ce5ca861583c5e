package dev.arrayfuse.internal.perf;

import dev.arrayfuse.Backend;
import dev.arrayfuse.internal.perf.engine.Contender;
import dev.arrayfuse.internal.perf.engine.HandFused;
import dev.arrayfuse.internal.perf.engine.Peer;
import dev.arrayfuse.internal.perf.engine.RaceSettings;
import dev.arrayfuse.internal.perf.engine.Variant;
import dev.arrayfuse.internal.perf.engine.Yardstick;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Who is timed beside ArrayFuse.
///
/// @param yardstickBatchRows a second batch size for the yardstick, if it is to have one
/// @param baseline null for the first peer, else the yardstick, else `unfused`
public record Lineup(
    List<Peer> peers,
    @Nullable Path yardstick,
    @Nullable Integer yardstickBatchRows,
    @Nullable String baseline) {
  /// The names that [#baseline] may have.
  public List<String> baselines() {
    List<String> names = new ArrayList<>();
    peers.forEach(peer -> names.add(peer.name().toLowerCase(Locale.ROOT)));
    if (yardstick != null) {
      names.add(Yardstick.NAME);
    }
    Stream.of(Variant.UNFUSED, Variant.REFERENCE, Variant.ARRAYFUSE, Variant.STREAM)
        .forEach(variant -> names.add(variant.label()));
    names.add(HandFused.NAME);
    return names;
  }

  String baselineName() {
    return baseline != null ? baseline : baselines().getFirst();
  }

  /// Adds each as it is opened, so that the caller can close them whatever happens.
  void open(RaceSettings settings, List<Contender> contenders) throws IOException {
    List<Variant> variants =
        new ArrayList<>(List.of(Variant.ARRAYFUSE, Variant.STREAM, Variant.UNFUSED));
    if (settings.options().backend() == Backend.AUTO && Perf.usesDevice(settings)) {
      variants.addAll(List.of(Variant.CPU, Variant.GPU));
    }
    if (baselineName().equals(Variant.REFERENCE.label())) {
      variants.add(Variant.REFERENCE);
    }
    variants.forEach(variant -> contenders.add(variant.contender(settings.allocator())));
    if (baselineName().equals(HandFused.NAME)) {
      contenders.add(new HandFused());
    }
    if (yardstick != null) {
      contenders.add(new Yardstick(Yardstick.NAME, yardstick, settings.scale().batchRows()));
      if (yardstickBatchRows != null) {
        contenders.add(
            new Yardstick(
                Yardstick.NAME + "-" + yardstickBatchRows, yardstick, yardstickBatchRows));
      }
    }
    for (Peer peer : peers) {
      contenders.add(peer.open(settings.options().workers(), settings.progress()));
    }
  }
}
